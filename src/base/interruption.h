/* Ctrl-C and its kin, turned into a flag so that a run can close its file in good order. */
#ifndef KINDEX_INTERRUPTION_H
#define KINDEX_INTERRUPTION_H

#include <stdbool.h>

void interruption_catch(void);
bool interrupted(void);

#endif
