/* Blocks are found in the page cache and copied out. */
enum { BLOCK_BYTES = 256, FILE_KB = 500 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fsbuffer-r",
	.label = "File Read 256 bufsize 500 maxblocks",
	.summary = "read 256 bytes of a 500 KB file",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_one_file,
	.run = read_blocks,
};
