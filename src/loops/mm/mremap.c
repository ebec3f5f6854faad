/* Page table entries move, with a new area and a TLB flush each way. */
#include "harness/pages.h"
#include "harness/paths.h"

static _Thread_local unsigned char *home;
static _Thread_local unsigned char *away;

static void set_up(void)
{
	/* Guards around both places keep the empty one from fitting another copy's map. */
	const size_t guard_bytes = page_bytes();
	const size_t all_bytes = 2 * (size_t)MEBIBYTE + 3 * guard_bytes;

	memory_require(MEBIBYTE);
	home = must_map(enter_anonymous_map(all_bytes, PROT_NONE, MAP_PRIVATE)) + guard_bytes;
	away = home + MEBIBYTE + guard_bytes;
	must(mprotect(home, MEBIBYTE, READ_WRITE), "mprotect");
	write_each_page(home, MEBIBYTE);
}

static void move(const unsigned char *from, const unsigned char *to)
{
	if (LINUX_CALL(mremap, from, (long)MEBIBYTE, (long)MEBIBYTE, (long)LINUX_REMAP_TO_ADDRESS,
		       to) == -1)
		loop_fail_call("mremap", errno);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		move(home, away);
		move(away, home);
	}
}

const struct loop LOOP = {
	.name = "mremap",
	.suite = "mm",
	.label = "Move a Map",
	.summary = "move 1 MiB of touched pages to a fixed address, and back",
	.version = 1,
	PATH_TEST(250),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
