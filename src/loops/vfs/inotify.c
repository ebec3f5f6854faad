/* A write finds a mark on its inode, and an event is queued, copied out and freed. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"
#include "harness/scratch.h"

#include <fcntl.h>
#include <poll.h>
#include <time.h>

enum { ON_MODIFY = 2, EVENT_BYTES = 16 };

static _Thread_local int file;
static _Thread_local int events;

static void set_up(void)
{
	const int folder = scratch_own_folder();

	file = must(openat(folder, "file", O_WRONLY | O_CREAT, 0600), "open");
	/* Its limit for a user is often lower than the number of CPUs. */
	events = (int)LINUX_CALL(inotify_init1, (long)O_NONBLOCK);
	if (events < 0)
		loop_skip_call("inotify_init1", errno);
	must(fchdir(folder), "fchdir");
	must(LINUX_CALL(inotify_add_watch, (long)events, "file", (long)ON_MODIFY),
	     "inotify_add_watch");
	must(chdir("/"), "chdir");
}

static void run(uint64_t loops)
{
	char event[EVENT_BYTES] = {0};

	while (loops-- > 0) {
		must_move(pwrite(file, event, 1, 0), 1, "pwrite");
		must_move(LINUX_FUNCTION(ppoll, &(struct pollfd){events, .events = POLLIN}, 1,
					 &(struct timespec){0}, NULL),
			  1, "ppoll");
		must_move(read(events, event, sizeof event), sizeof event, "read");
	}
}

const struct loop LOOP = {
	.name = "inotify",
	.suite = "vfs",
	.label = "Watch a File",
	.summary = "change a watched file, and poll for the event and read it",
	.options = "INOTIFY_USER",
	.uses_files = true,
	.version = 1,
	PATH_TEST(2000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.tear_down = scratch_remove,
};
