/* A write must wake one reader of many, as in make's jobserver. */
#include "harness/partners.h"
#include "harness/paths.h"

enum { READERS = 32 };

static _Thread_local struct ends own;
static _Thread_local struct ends herd;

static void set_up(void)
{
	int tokens[2];
	int returns[2];

	must(pipe(tokens), "pipe");
	must(pipe(returns), "pipe");
	own = (struct ends){returns[0], tokens[1]};
	herd = (struct ends){tokens[0], returns[1]};
	partners_take_turns();
	for (size_t i = 0; i < READERS; i++)
		partner_start(relay_tokens, &herd);
}

static void run(uint64_t loops)
{
	pass_token(own, loops);
}

const struct loop LOOP = {
	.name = "pipe-herd",
	.suite = "ipc",
	.label = "Many Readers of a Pipe",
	.summary = "one token passes among 32 readers of one pipe",
	.version = 1,
	PATH_TEST(400),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.wakes_other_cpu = true,
	.tear_down = partners_end,
};
