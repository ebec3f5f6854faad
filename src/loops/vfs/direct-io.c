/* The buffer's pages are pinned and handed to the device, past the page cache. */
#include "base/platform/linux_calls.h"
#include "harness/file.h"
#include "harness/memory.h"
#include "harness/paths.h"

#include <fcntl.h>
#include <sys/uio.h>

static _Thread_local int file;
static _Thread_local struct iovec buffer;

static void set_up(void)
{
	file = file_of_size(CHUNK_BYTES, CHUNK_BYTES);
	buffer = (struct iovec){memory_map(CHUNK_BYTES), CHUNK_BYTES};
	must(LINUX_FUNCTION(fcntl, file, F_SETFL, LINUX_DIRECT), "O_DIRECT");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must_move(LINUX_FUNCTION(pwritev, file, &buffer, 1, 0), CHUNK_BYTES, "pwritev");
		must_move(LINUX_FUNCTION(preadv, file, &buffer, 1, 0), CHUNK_BYTES, "preadv");
	}
}

const struct loop LOOP = {
	.name = "direct-io",
	.suite = "vfs",
	.label = "Direct Write and Read",
	.summary = "write and read 64 KiB with O_DIRECT",
	.uses_files = true,
	.version = 1,
	PATH_TEST(50),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
