/* Blocks go from one cached file to another: both paths of the page cache. */
enum { BLOCK_BYTES = 256, FILE_KB = 500 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fsbuffer",
	.label = "File Copy 256 bufsize 500 maxblocks",
	.summary = "copy 256 bytes from a 500 KB file to another",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_two_files,
	.run = copy_blocks,
};
