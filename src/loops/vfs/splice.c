/* References to cached pages pass into a pipe and out of it, with no copy. */
#include "base/platform/linux_calls.h"
#include "harness/file.h"
#include "harness/memory.h"
#include "harness/paths.h"

#include <fcntl.h>

static _Thread_local int file;
static _Thread_local int ends[2];
static _Thread_local int sink;

static void set_up(void)
{
	file = file_of_size(CHUNK_BYTES, CHUNK_BYTES);
	sink = must(open("/dev/null", O_WRONLY), "/dev/null");
	must(pipe(ends), "pipe");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		int64_t offset = 0;

		must_move(LINUX_CALL(splice, (long)file, &offset, (long)ends[1], NULL,
				     (long)CHUNK_BYTES, (long)LINUX_SPLICE_NONBLOCK),
			  CHUNK_BYTES, "splice");
		must_move(LINUX_CALL(splice, (long)ends[0], NULL, (long)sink, NULL,
				     (long)CHUNK_BYTES, 0L),
			  CHUNK_BYTES, "splice");
	}
}

const struct loop LOOP = {
	.name = "splice",
	.suite = "vfs",
	.label = "Splice a File",
	.summary = "move 64 KiB from a cached file to a pipe, and on to /dev/null",
	.uses_files = true,
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
