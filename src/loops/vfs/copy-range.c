/* The kernel copies between two page caches, or the file system shares the blocks. */
#include "base/platform/linux_calls.h"
#include "harness/file.h"
#include "harness/memory.h"
#include "harness/paths.h"

static _Thread_local int source;
static _Thread_local int copy;

static void set_up(void)
{
	source = file_of_size(CHUNK_BYTES, CHUNK_BYTES);
	copy = file_of_size(CHUNK_BYTES, CHUNK_BYTES);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must_move(LINUX_CALL(copy_file_range, (long)source, &(int64_t){0}, (long)copy,
				     &(int64_t){0}, (long)CHUNK_BYTES, 0L),
			  CHUNK_BYTES, "copy_file_range");
}

const struct loop LOOP = {
	.name = "copy-range",
	.suite = "vfs",
	.label = "Copy a Range",
	.summary = "copy_file_range of 64 KiB between two files",
	.uses_files = true,
	.version = 1,
	PATH_TEST(300),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
