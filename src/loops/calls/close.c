/* One slot of the descriptor table is taken and given back. */
#include "call.h"
#include "loops/index/cheap_calls.h"

static void run(uint64_t loops)
{
	while (loops-- > 0)
		dup_and_close();
}

const struct loop LOOP = {
	.name = "close",
	.label = "Call dup and close",
	.summary = "close(dup(fd))",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up_cheap_calls,
	.run = run,
};
