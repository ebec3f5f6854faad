/* The CPU's own ChaCha state, and a copy out. libc might answer from the vDSO. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

static void run(uint64_t loops)
{
	_Alignas(256) unsigned char bytes[256];

	while (loops-- > 0)
		must_move(LINUX_CALL(getrandom, bytes, sizeof bytes, 0L), sizeof bytes,
			  "getrandom");
}

const struct loop LOOP = {
	.name = "getrandom",
	.suite = "ipc",
	.label = "Random Bytes",
	.summary = "getrandom of 256 bytes, by a real trap",
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.run = run,
};
