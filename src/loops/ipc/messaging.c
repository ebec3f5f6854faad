/* Wake-ups, placement and preemption among 40 tasks, over Unix sockets. */
#include "messages.h"

#include <sys/socket.h>

static void connect_ends(int ends[2])
{
	must(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), "socketpair");
}

static void set_up(void)
{
	start_members(connect_ends);
}

const struct loop LOOP = {
	.name = "messaging",
	.suite = "ipc",
	.label = "Messaging, 20 to 20",
	.summary = "each of 20 senders writes 100 bytes to each of 20 receivers",
	.options = "UNIX",
	.version = 1,
	PATH_TEST(20),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
	.tear_down = partners_end,
};
