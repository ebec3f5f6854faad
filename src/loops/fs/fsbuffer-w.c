/* Blocks overwrite a cached file: the file system's buffered write and the inode's times. */
enum { BLOCK_BYTES = 256, FILE_KB = 500 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fsbuffer-w",
	.label = "File Write 256 bufsize 500 maxblocks",
	.summary = "write 256 bytes of a 500 KB file",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_one_file,
	.run = write_blocks,
};
