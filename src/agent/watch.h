/* The agent's one place to wait, so that it always notices a signal or the end of its input. */
#ifndef KINDEX_WATCH_H
#define KINDEX_WATCH_H

#include <stdbool.h>
#include <stdint.h>

void watch_begin(void);

/* Sleeps until `descriptor` can be read, which gives true, or a signal comes, or `limit_ns` has
 * passed. Exits when the agent is told to end. While it waits for anything but its input, no
 * input is due, so any that comes means that the other side has gone. */
bool watch_wait(int descriptor, uint64_t limit_ns);

/* How often the agent has found itself, or the machine, resumed after a suspension. */
uint64_t watch_resumptions(void);

#endif
