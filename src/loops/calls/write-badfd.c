/* Entry, a descriptor lookup that fails, and exit. */
#include "call.h"

static inline void attempt(void (*end)(const char *))
{
	must_refuse(write(-1, "", 1), EBADF, "write", end);
}

static void set_up(void)
{
	attempt(loop_skip);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		attempt(loop_fail);
}

const struct loop LOOP = {
	.name = "write-badfd",
	.label = "Failing write to a bad descriptor",
	.summary = "write to descriptor -1, which gives EBADF",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
