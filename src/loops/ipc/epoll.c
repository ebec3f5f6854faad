/* Each item of the ready list is polled, copied out and put back. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"

enum { DESCRIPTORS = 128 };

static _Thread_local int watcher;

static void set_up(void)
{
	const struct epoll_event wanted = {.events = EPOLLIN};

	watcher = must(LINUX_CALL(epoll_create1, 0L), "epoll_create");
	for (int i = 0; i < DESCRIPTORS; i++) {
		const long counter = must(LINUX_CALL(eventfd2, 1L, 0L), "eventfd");

		must(LINUX_CALL(epoll_ctl, (long)watcher, (long)EPOLL_CTL_ADD, counter, &wanted),
		     "epoll_ctl");
	}
}

static void run(uint64_t loops)
{
	struct epoll_event ready[DESCRIPTORS];

	while (loops-- > 0)
		if (must(LINUX_CALL(epoll_pwait, (long)watcher, ready, (long)DESCRIPTORS, 0L, NULL,
				    0L),
			 "epoll_wait") != DESCRIPTORS)
			loop_fail("epoll_wait missed a ready eventfd");
}

const struct loop LOOP = {
	.name = "epoll",
	.suite = "ipc",
	.label = "Epoll 128 Descriptors",
	.summary = "epoll_wait on 128 ready eventfds, with no timeout",
	.options = "EPOLL EVENTFD",
	.version = 1,
	PATH_TEST(400),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
