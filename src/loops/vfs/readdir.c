/* The file system walks a folder, and each name is copied out. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>

enum { ENTRIES = 256, DOTS = 2 };

static _Thread_local DIR *listing;

static void set_up(void)
{
	const int folder = scratch_own_folder();
	char name[16];

	for (int i = 0; i < ENTRIES; i++) {
		snprintf(name, sizeof name, "file-%03d", i);
		must(close(must(openat(folder, name, O_WRONLY | O_CREAT, 0600), "open")), "close");
	}
	listing = fdopendir(folder);
	must(listing == NULL ? -1 : 0, "fdopendir");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		int entries = 0;

		rewinddir(listing);
		errno = 0;
		while (readdir(listing) != NULL)
			entries++;
		if (entries != ENTRIES + DOTS)
			loop_fail_call("readdir", errno != 0 ? errno : ENOENT);
	}
}

const struct loop LOOP = {
	.name = "readdir",
	.suite = "vfs",
	.label = "List a Folder",
	.summary = "list a folder of 256 entries",
	.uses_files = true,
	.version = 1,
	PATH_TEST(80),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.tear_down = scratch_remove,
};
