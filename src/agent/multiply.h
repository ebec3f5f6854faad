/* How many cycles a step of the narrow probe takes, which turns its time into the CPU's clock. */
#ifndef KINDEX_AGENT_MULTIPLY_H
#define KINDEX_AGENT_MULTIPLY_H

#include "base/platform/cores.h"

/* Against a chain of additions, which take one cycle each on every CPU. */
double time_multiply_in_additions(void);

/* On those cores, or 0 if it cannot be found out. */
uint32_t find_multiply_cycles(const struct cores *cores);

#endif
