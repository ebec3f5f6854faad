/* Page tables are copied and torn down, and each page gains and loses a mapping. */
#include "harness/pages.h"
#include "harness/paths.h"

enum { PAGES = 12000 };

static void set_up(void)
{
	/* A second copy gives the cycles. */
	memory_require(PAGES * page_bytes() * (loop_copies() == 1 ? 2 : 1));
	map_touched(PAGES * page_bytes());
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");

		if (child == 0)
			_exit(0);
		must_reap(child, "a child");
	}
}

const struct loop LOOP = {
	.name = "fork-big",
	.suite = "mm",
	.label = "Fork a Large Process",
	.summary = "fork with 12,000 dirty pages; the child exits; wait",
	.version = 1,
	PATH_TEST(3),
	SEVERAL_TASKS,
	.set_up = set_up,
	.run = run,
};
