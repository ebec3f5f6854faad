/* Two futex wake-ups, and two sleeps unless the other thread has answered already. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

enum { OURS, THEIRS };

static _Thread_local _Atomic uint32_t turn;

static void give(_Atomic uint32_t *word, uint32_t whose)
{
	*word = whose;
	must(enter_futex(word, LINUX_FUTEX_WAKE | LINUX_FUTEX_PRIVATE, 1), "futex");
}

static void wait_out(const _Atomic uint32_t *word, uint32_t whose)
{
	while (*word == whose)
		if (enter_futex(word, LINUX_FUTEX_WAIT | LINUX_FUTEX_PRIVATE, (long)whose) != 0 &&
		    errno != EAGAIN && errno != EINTR)
			loop_fail_call("futex", errno);
}

static void *answer(void *word)
{
	for (;;) {
		wait_out(word, OURS);
		give(word, OURS);
	}
	return NULL;
}

static void set_up(void)
{
	give(&turn, OURS);
	loop_start_thread(answer, &turn);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		give(&turn, THEIRS);
		wait_out(&turn, THEIRS);
	}
}

const struct loop LOOP = {
	.name = "futex-pingpong",
	.suite = "ipc",
	.label = "Futex Ping-Pong",
	.summary = "two threads wake each other once",
	.options = "FUTEX",
	.version = 1,
	PATH_TEST(1200),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
};
