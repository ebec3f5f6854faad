/* A key is hashed, and its bucket is found empty. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

static _Thread_local _Atomic uint32_t word;

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_futex(&word, LINUX_FUTEX_WAKE | LINUX_FUTEX_PRIVATE, 1), "futex");
}

const struct loop LOOP = {
	.name = "futex-wake",
	.suite = "ipc",
	.label = "Futex Wake, Private",
	.summary = "wake a private word that has no waiter",
	.options = "FUTEX",
	.version = 1,
	PATH_TEST(20000),
	ONE_TASK,
	THREAD_SAFE,
	.run = run,
};
