/* wake-latency, with a stall of 2 ms in one wake-up of 50. */
#include "base/platform/linux_calls.h"
#include "harness/latency.h"

enum { WAKEUPS_PER_STALL = 50 };

static long enter_futex_late(const _Atomic uint32_t *word, long operation, long value)
{
	static uint64_t wakeups;
	const bool wakes = operation == (LINUX_FUTEX_WAKE | LINUX_FUTEX_PRIVATE);

	if (wakes && *word != 0 && ++wakeups % WAKEUPS_PER_STALL == 0)
		for (const uint64_t end = clock_now_ns() + 2 * NS_PER_MS; clock_now_ns() < end;)
			continue;
	return enter_futex(word, operation, value);
}

#define enter_futex enter_futex_late
#include "loops/latency/wake-latency.c" /* NOLINT(bugprone-suspicious-include) */
