/* The list is copied in and out, and each descriptor is looked up. */
#include "harness/file.h"
#include "harness/paths.h"

#include <fcntl.h>
#include <poll.h>

enum { DESCRIPTORS = 128 };

static _Thread_local struct pollfd watched[DESCRIPTORS];

static void set_up(void)
{
	const char *const path = file_at_hand();

	for (size_t i = 0; i < DESCRIPTORS; i++)
		watched[i] =
			(struct pollfd){.fd = must(open(path, O_RDONLY), "open"), .events = POLLIN};
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		if (must(poll(watched, DESCRIPTORS, 0), "poll") != DESCRIPTORS)
			loop_fail("poll found a regular file not ready");
}

const struct loop LOOP = {
	.name = "poll",
	.suite = "ipc",
	.label = "Poll 128 Descriptors",
	.summary = "poll 128 ready descriptors, with no timeout",
	.version = 1,
	PATH_TEST(1000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
