/* For a test whose figure is how long an event takes to reach a task. */
#ifndef KINDEX_HARNESS_LATENCY_H
#define KINDEX_HARNESS_LATENCY_H

#include "base/clock.h"
#include "base/number.h"
#include "loop.h"

#define LATENCY_TEST                                                                               \
	.suite = "latency", .unit = "p50_ns", .slice_ms = 100, .counted_loops = 1000,              \
	.may_be_lacking = true, .latencies = &LATENCIES

extern struct latencies LATENCIES;

/* Both are by clock_now_ns. One thread at a time may call it. */
void latency_note(uint64_t event_ns, uint64_t running_ns);

#endif
