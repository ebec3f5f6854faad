/* `switch:` targets: one machine that a command turns into one side or the other. */
#ifndef KINDEX_MEASURE_TARGET_SWITCH_H
#define KINDEX_MEASURE_TARGET_SWITCH_H

#include "measure/target/target.h"

/* Runs the target's command, unless it ran last or the target has none, and lets the machine
 * settle. Gives NULL, or on the heap why it failed. */
char *switch_to(const struct target *target, uint64_t timeout_ns);

/* Names the side that switch_home goes back to. It also does so when the program exits. */
void switch_set_home(const struct target *target, uint64_t timeout_ns);

/* Complains and gives false if that fails. */
bool switch_home(void);

#endif
