/* An area is split in three and merged again, and its page table entries change twice. */
#include "harness/pages.h"
#include "harness/paths.h"

enum { PAGES = 256, CHANGED_PAGES = 64 };

static _Thread_local unsigned char *middle;

static void set_up(void)
{
	memory_require(PAGES * page_bytes());
	middle = map_touched(PAGES * page_bytes()) + (PAGES - CHANGED_PAGES) / 2 * page_bytes();
}

static void run(uint64_t loops)
{
	const size_t bytes = CHANGED_PAGES * page_bytes();

	while (loops-- > 0) {
		must(mprotect(middle, bytes, PROT_READ), "mprotect");
		must(mprotect(middle, bytes, READ_WRITE), "mprotect");
	}
}

const struct loop LOOP = {
	.name = "mprotect",
	.suite = "mm",
	.label = "Protect Pages",
	.summary = "make the middle 64 of 256 touched pages read-only, then writable",
	.version = 1,
	PATH_TEST(250),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
};
