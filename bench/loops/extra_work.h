/* The syscall test with a known loss: of every 100 loops that it makes, it counts COUNTED.
 * The others are made once they amount to BATCH. */
#ifndef KINDEX_EXTRA_WORK_H
#define KINDEX_EXTRA_WORK_H

#include "loops/index/cheap_calls.h"

static void run(uint64_t loops)
{
	static uint64_t owed;

	owed += loops * (100 - COUNTED);
	if (owed / COUNTED >= BATCH) {
		loops += owed / COUNTED;
		owed %= COUNTED;
	}
	while (loops-- > 0) {
		dup_and_close();
		getpid_getuid_umask();
	}
}

/* NOLINTNEXTLINE(misc-definitions-in-headers): one file of each program includes this */
const struct loop LOOP = {
	.name = "syscall",
	.suite = "index",
	.label = "System Call Overhead",
	.unit = "lps",
	.summary = "slower than the real one",
	.version = 1,
	.slice_ms = 10,
	.one_process = true,
	.set_up = set_up_cheap_calls,
	.run = run,
};

#endif
