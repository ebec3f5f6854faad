/* Blocks are found in the page cache and copied out. */
enum { BLOCK_BYTES = 1024, FILE_KB = 2000 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fstime-r",
	.label = "File Read 1024 bufsize 2000 maxblocks",
	.summary = "read 1024 bytes of a 2000 KB file",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_one_file,
	.run = read_blocks,
};
