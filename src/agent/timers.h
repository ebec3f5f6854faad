#ifndef KINDEX_AGENT_TIMERS_H
#define KINDEX_AGENT_TIMERS_H

#include "model/loop_protocol.h"

/* By how much the clock moves at once, or 0 if that is fine enough for the probes. */
uint64_t find_clock_step_ns(void);

/* The length of the shortest sleep if that is a whole tick, and otherwise 0. */
uint64_t find_sleep_tick_ns(void);

/* Of a slice that begins now. */
struct window window_for(uint64_t copies, uint64_t tick_ns, uint64_t lead_in_ns, uint64_t length_ns,
			 uint64_t tail_ns);

#endif
