/* The sets are copied in and out, and each descriptor is looked up. All are ready, so it never
 * sleeps. */
#include "call.h"
#include "harness/file.h"

#include <fcntl.h>
#include <sys/select.h>

enum { DESCRIPTORS = 100 };

/* Threads share them. With a hundred each, every further one would have a longer set to scan. */
static fd_set watched;
static int highest;

static void set_up(void)
{
	if (highest > 0)
		return;

	const int file = must(open(file_at_hand(), O_RDONLY), "open");

	for (int i = 0; i < DESCRIPTORS; i++) {
		highest = must(dup(file), "dup");
		if (highest >= FD_SETSIZE)
			loop_skip("its process has too many descriptors for select");
		FD_SET(highest, &watched);
	}
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		fd_set ready = watched;
		struct timeval no_wait = {0};

		if (must(select(highest + 1, &ready, NULL, NULL, &no_wait), "select") !=
		    DESCRIPTORS)
			loop_fail("select found a regular file not ready");
	}
}

const struct loop LOOP = {
	.name = "select",
	.label = "Call select on 100 files",
	.summary = "select on 100 descriptors of a file",
	.version = 1,
	COUNTED_CALL(1000),
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
