/* A POSIX lock is allocated, put on its lists and freed. */
#include "harness/file.h"
#include "harness/paths.h"

#include <fcntl.h>

static _Thread_local int file;

static void set_up(void)
{
	file = file_of_size(0, 1);
}

static void set_lock(short type)
{
	const struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_len = 1};

	must(fcntl(file, F_SETLKW, &lock), "fcntl");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		set_lock(F_WRLCK);
		set_lock(F_UNLCK);
	}
}

const struct loop LOOP = {
	.name = "file-lock",
	.suite = "vfs",
	.label = "Lock a File",
	.summary = "take and drop an fcntl write lock on a byte of the copy's own file",
	.options = "FILE_LOCKING",
	.uses_files = true,
	.version = 1,
	PATH_TEST(2000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
