/* Blocks go from one cached file to another: both paths of the page cache. */
enum { BLOCK_BYTES = 4096, FILE_KB = 8000 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fsdisk",
	.label = "File Copy 4096 bufsize 8000 maxblocks",
	.summary = "copy 4096 bytes from a 8000 KB file to another",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_two_files,
	.run = copy_blocks,
};
