/* Blocks overwrite a cached file: the file system's buffered write and the inode's times. */
enum { BLOCK_BYTES = 4096, FILE_KB = 8000 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fsdisk-w",
	.label = "File Write 4096 bufsize 8000 maxblocks",
	.summary = "write 4096 bytes of a 8000 KB file",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_one_file,
	.run = write_blocks,
};
