/* Entry and exit alone: the number is past the end of the table of calls. */
#include "base/platform/entry.h"
#include "call.h"

static inline void attempt(void (*end)(const char *))
{
	must_refuse(ENTER_UNASSIGNED(), ENOSYS, "an unassigned call", end);
}

static void set_up(void)
{
	if (!HAS_QUIET_NOSYS)
		loop_skip("it needs Linux");
	attempt(loop_skip);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		attempt(loop_fail);
}

const struct loop LOOP = {
	.name = "nosys",
	.label = "Failing call that does not exist",
	.summary = "a call with no number assigned, which gives ENOSYS",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
