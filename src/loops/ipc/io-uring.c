/* Requests are taken from one ring, issued and completed into the other, with no I/O. */
#include "ring.h"

static void set_up(void)
{
	ring_begin((struct submission){.operation = OPERATION_NOTHING});
}

static void run(uint64_t loops)
{
	ring_run(loops, 0);
}

const struct loop LOOP = {
	.name = "io-uring",
	.suite = "ipc",
	.label = "io_uring No-ops",
	.summary = "submit 32 no-ops and reap them",
	.options = "IO_URING",
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
