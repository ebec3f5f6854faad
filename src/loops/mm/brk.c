/* The heap's area grows and shrinks. A process has one break, so this takes no threads. */
#include "harness/pages.h"
#include "harness/paths.h"

static uintptr_t base;

/* The call gives the break as it then stands, and never an error. */
static void move_break(uintptr_t wanted)
{
	if ((uintptr_t)LINUX_CALL(brk, wanted) != wanted)
		loop_fail_call("brk", ENOMEM);
}

static void set_up(void)
{
	const long now = LINUX_CALL(brk, 0L);

	if (now == -1)
		loop_fail_call("brk", errno);
	base = ((uintptr_t)now / page_bytes() + 1) * page_bytes();
	move_break(base);
}

static void run(uint64_t loops)
{
	const uintptr_t raised = base + page_bytes();

	while (loops-- > 0) {
		move_break(raised);
		move_break(base);
	}
}

const struct loop LOOP = {
	.name = "brk",
	.suite = "mm",
	.label = "Move the Break",
	.summary = "raise the break by a page, and lower it",
	.version = 1,
	PATH_TEST(1000),
	ONE_TASK,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
};
