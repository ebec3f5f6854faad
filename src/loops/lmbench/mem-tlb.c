/* A chase through more pages than a TLB maps. It uses one line of each, so all of them fit in a
 * cache, and what shows is the page walk. */
#include "base/platform/platform.h"
#include "harness/chase.h"
#include "harness/memory.h"
#include "suite.h"

enum { PAGES = 16384 };

static void set_up(void)
{
	const size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);

	memory_require(PAGES * page_bytes);

	unsigned char *const memory = memory_map(PAGES * page_bytes);

	platform_avoid_huge_pages(memory, PAGES * page_bytes);
	chase_lay(memory, PAGES, page_bytes);
}

const struct loop LOOP = {
	.name = "mem-tlb",
	LMBENCH_SUITE,
	.label = "Memory Latency: TLB Miss",
	.unit = "ns",
	.unsliced = true,
	.summary = "one load of a random chase through 16384 small pages",
	.version = 1,
	.counted_loops = 1000000,
	.run = chase_run,
	.set_up = set_up,
};
