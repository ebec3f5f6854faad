/* The scheduler must decide whether the woken thread preempts a busy one. */
#include "base/platform/platform.h"
#include "wake.h"

enum { RESTING, BUSY };

static _Atomic uint32_t load;
static _Atomic uint64_t next_position;

/* Between this test's slices others have theirs, so it rests then. */
static void *keep_busy(void *unused)
{
	if (!platform_pin(next_position++))
		loop_fail_call("cannot pin a busy thread", errno);
	for (;;)
		sleep_while(&load, RESTING);
	return unused;
}

static void set_up(void)
{
	if (loop_is_apart())
		loop_skip("a count of it would be that of its busy threads");
	if (platform_pinnable_cpus() == 0)
		loop_skip("it cannot pin a thread to each CPU");
	start_sleeper();
	for (uint64_t cpu = 0; loop_copy() == 0 && cpu < platform_pinnable_cpus(); cpu++)
		loop_start_thread(keep_busy, NULL);
}

static void run(uint64_t loops)
{
	if (load == RESTING)
		set_and_wake(&load, BUSY);
	wake_sleeper(loops);
}

static void rest(void)
{
	load = RESTING;
}

const struct loop LOOP = {
	.name = "wake-latency-busy",
	.label = "Wake-up Latency, Busy",
	.summary = "the same, with a busy thread on every CPU",
	.options = "FUTEX",
	.version = 1,
	LATENCY_TEST,
	.sample_ms = 250,
	.set_up = set_up,
	.run = run,
	.rest = rest,
};
