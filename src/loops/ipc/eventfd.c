/* A counter under a wait queue's lock, with nobody to wake. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

static _Thread_local int counter;

static void set_up(void)
{
	counter = must(LINUX_CALL(eventfd2, 0L, 0L), "eventfd");
}

static void run(uint64_t loops)
{
	uint64_t value = 1;

	while (loops-- > 0) {
		must_move(write(counter, &value, sizeof value), sizeof value, "write");
		must_move(read(counter, &value, sizeof value), sizeof value, "read");
	}
}

const struct loop LOOP = {
	.name = "eventfd",
	.suite = "ipc",
	.label = "Eventfd Write and Read",
	.summary = "write 8 bytes to an eventfd and read them",
	.options = "EVENTFD",
	.version = 1,
	PATH_TEST(6000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
