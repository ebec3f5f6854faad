/* Words for why a call or a process failed. Allocates nothing, so loops can link it. */
#ifndef KINDEX_CAUSE_H
#define KINDEX_CAUSE_H

#include <stddef.h>

enum { CAUSE_BYTES = 240 };

/* "fork: Resource temporarily unavailable (the process limit is 64; ...)" */
void cause_of_error(char cause[CAUSE_BYTES], const char *call, int error);

/* "a copy was killed by signal 9 (Killed)" */
void cause_of_exit(char cause[CAUSE_BYTES], const char *who, int wait_status);

#endif
