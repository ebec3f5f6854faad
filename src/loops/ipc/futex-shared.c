/* The key comes from the word's page, which is pinned by a walk of the page tables. */
#include "harness/pages.h"
#include "harness/paths.h"

static _Thread_local _Atomic uint32_t *word;

static void set_up(void)
{
	word = (void *)must_map(enter_anonymous_map(page_bytes(), READ_WRITE, MAP_SHARED));
	*word = 0;
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_futex(word, LINUX_FUTEX_WAKE, 1), "futex");
}

const struct loop LOOP = {
	.name = "futex-shared",
	.suite = "ipc",
	.label = "Futex Wake, Shared",
	.summary = "wake a word in a shared map, with no waiter",
	.options = "FUTEX",
	.version = 1,
	PATH_TEST(10000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
