/* One fault, and one page zapped, with a TLB flush on every CPU that runs this process. */
#include "harness/pages.h"
#include "harness/paths.h"

static _Thread_local volatile unsigned char *page;

static void set_up(void)
{
	page = map_anonymous(page_bytes());
}

static void run(uint64_t loops)
{
	const size_t bytes = page_bytes();

	while (loops-- > 0) {
		*page = 1;
		must(LINUX_CALL(madvise, page, bytes, (long)LINUX_DONTNEED), "madvise");
	}
}

const struct loop LOOP = {
	.name = "madvise",
	.suite = "mm",
	.label = "Drop a Page",
	.summary = "write to one page, and drop it with MADV_DONTNEED",
	.options = "ADVISE_SYSCALLS",
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
