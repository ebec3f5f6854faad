/* A bucket is locked and the word is read, so it never sleeps. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

static _Thread_local _Atomic uint32_t word;

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		if (enter_futex(&word, LINUX_FUTEX_WAIT | LINUX_FUTEX_PRIVATE, 1) == 0)
			loop_fail("futex waited for a value that was not there");
		if (errno != EAGAIN)
			loop_fail_call("futex", errno);
	}
}

const struct loop LOOP = {
	.name = "futex-wait",
	.suite = "ipc",
	.label = "Futex Wait, Private",
	.summary = "wait on a private word whose value differs",
	.options = "FUTEX",
	.version = 1,
	PATH_TEST(12000),
	ONE_TASK,
	THREAD_SAFE,
	.run = run,
};
