#include "harness/file.h"

#include "base/base.h"
#include "base/files.h"
#include "base/io.h"
#include "base/platform/platform.h"

#include <stdlib.h>
#include <string.h>

static _Noreturn void skip_for_folder(const char *verb, int error)
{
	loop_skip(text_format("cannot %s a file in %.100s: %s (UB_TMPDIR names another folder)",
			      verb, scratch_folder(), strerror(error)));
}

int file_of_size(size_t bytes, size_t block_bytes)
{
	const int file = platform_open_nameless(scratch_folder());

	if (file < 0)
		skip_for_folder("make", errno);

	unsigned char *const block = memset(allocate(block_bytes, 1), FILE_FILLING, block_bytes);

	for (size_t written = 0; written < bytes; written += block_bytes)
		if (!write_all(file, block, block_bytes))
			skip_for_folder("fill", errno);
	free(block);
	file_rewind(file);
	return file;
}

void file_rewind(int file)
{
	must(lseek(file, 0, SEEK_SET), "lseek");
}

const char *file_at_hand(void)
{
	must(chdir(loop_folder()), "chdir");
	return LOOP.name;
}
