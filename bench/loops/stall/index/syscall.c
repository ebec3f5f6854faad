/* The syscall test under a kernel that stalls for the first 20 ms of every 200. */
#include "base/clock.h"
#include "base/number.h"
#include "loops/index/cheap_calls.h"

#define PERIOD_NS (200 * NS_PER_MS)
#define STALL_NS (20 * NS_PER_MS)

static void run(uint64_t loops)
{
	const uint64_t now = clock_now_ns();

	if (now % PERIOD_NS < STALL_NS)
		clock_sleep_until(now - now % PERIOD_NS + STALL_NS);
	while (loops-- > 0) {
		dup_and_close();
		getpid_getuid_umask();
	}
}

const struct loop LOOP = {
	.name = "syscall",
	.suite = "index",
	.label = "System Call Overhead",
	.unit = "lps",
	.summary = "stalls a tenth of the time",
	.version = 1,
	.slice_ms = 10,
	.one_process = true,
	.set_up = set_up_cheap_calls,
	.run = run,
};
