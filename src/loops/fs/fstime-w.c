/* Blocks overwrite a cached file: the file system's buffered write and the inode's times. */
enum { BLOCK_BYTES = 1024, FILE_KB = 2000 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fstime-w",
	.label = "File Write 1024 bufsize 2000 maxblocks",
	.summary = "write 1024 bytes of a 2000 KB file",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_one_file,
	.run = write_blocks,
};
