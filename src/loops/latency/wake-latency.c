/* The scheduler picks a CPU, which must leave its idle state and switch. */
#include "wake.h"

const struct loop LOOP = {
	.name = "wake-latency",
	.label = "Wake-up Latency",
	.summary = "from a futex wake to the woken thread running, on an idle machine",
	.options = "FUTEX",
	.version = 1,
	LATENCY_TEST,
	.sample_ms = 250,
	.set_up = start_sleeper,
	.run = wake_sleeper,
};
