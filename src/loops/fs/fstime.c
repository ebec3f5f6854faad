/* Blocks go from one cached file to another: both paths of the page cache. */
enum { BLOCK_BYTES = 1024, FILE_KB = 2000 };

#include "blocks.h"

const struct loop LOOP = {
	.name = "fstime",
	.label = "File Copy 1024 bufsize 2000 maxblocks",
	.summary = "copy 1024 bytes from a 2000 KB file to another",
	.uses_files = true,
	.version = 1,
	FILE_TEST,
	.set_up = make_two_files,
	.run = copy_blocks,
};
