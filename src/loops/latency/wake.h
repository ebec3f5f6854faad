/* One thread wakes another, which has had time to fall asleep. */
#ifndef KINDEX_WAKE_H
#define KINDEX_WAKE_H

#include "base/platform/linux_calls.h"
#include "harness/latency.h"

#define PAUSE_NS (50 * NS_PER_US)

enum { ASLEEP, WOKEN };

static _Atomic uint32_t state;
static uint64_t woken_ns;

static void set_and_wake(_Atomic uint32_t *word, uint32_t value)
{
	*word = value;
	must(enter_futex(word, LINUX_FUTEX_WAKE | LINUX_FUTEX_PRIVATE, INT32_MAX), "futex");
}

static void sleep_while(const _Atomic uint32_t *word, uint32_t value)
{
	while (*word == value)
		if (enter_futex(word, LINUX_FUTEX_WAIT | LINUX_FUTEX_PRIVATE, (long)value) != 0 &&
		    errno != EAGAIN && errno != EINTR)
			loop_fail_call("futex", errno);
}

static void *be_woken(void *unused)
{
	for (;;) {
		sleep_while(&state, ASLEEP);
		latency_note(woken_ns, clock_now_ns());
		set_and_wake(&state, ASLEEP);
	}
	return unused;
}

static void start_sleeper(void)
{
	set_and_wake(&state, ASLEEP);
	loop_start_thread(be_woken, NULL);
}

static void wake_sleeper(uint64_t loops)
{
	while (loops-- > 0) {
		clock_sleep_until(clock_now_ns() + PAUSE_NS);
		woken_ns = clock_now_ns();
		set_and_wake(&state, WOKEN);
		sleep_while(&state, WOKEN);
	}
}

#endif
