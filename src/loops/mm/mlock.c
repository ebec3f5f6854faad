/* Pages are walked, and moved to the list of unevictable ones and back. */
#include "harness/pages.h"
#include "harness/paths.h"

enum { PAGES = 16 };

static _Thread_local unsigned char *start;

static void set_up(void)
{
	const size_t all = bytes_in_process(PAGES * page_bytes());
	void *const trial = map_anonymous(all);

	if (mlock(trial, all) != 0)
		loop_skip_call("mlock (see ulimit -l)", errno);
	must_unmap(trial, all);
	start = map_touched(PAGES * page_bytes());
}

static void run(uint64_t loops)
{
	const size_t bytes = PAGES * page_bytes();

	while (loops-- > 0) {
		must(mlock(start, bytes), "mlock");
		must(munlock(start, bytes), "munlock");
	}
}

const struct loop LOOP = {
	.name = "mlock",
	.suite = "mm",
	.label = "Lock Pages",
	.summary = "lock and unlock 16 touched pages",
	.version = 1,
	PATH_TEST(300),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
