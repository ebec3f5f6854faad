/* Blocks are found in the page cache and copied out. */
enum { BLOCK_BYTES = 4096, FILE_KB = 8000 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fsdisk-r",
	.label = "File Read 4096 bufsize 8000 maxblocks",
	.summary = "read 4096 bytes of a 8000 KB file",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_one_file,
	.run = read_blocks,
};
