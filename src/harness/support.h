/* The harness's side of loop.h. */
#ifndef KINDEX_SUPPORT_H
#define KINDEX_SUPPORT_H

#include <stdbool.h>

/* When serving, failures go to the agent instead of standard error. */
void support_begin(const char *invoked_as, bool serving);

#endif
