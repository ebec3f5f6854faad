/* Pages are found in the page cache and copied out, and then every word is loaded. */
#include "harness/file.h"
#include "harness/memory.h"
#include "suite.h"

static _Thread_local int file;
static _Thread_local size_t file_bytes;
static _Thread_local size_t offset;

static void set_up(void)
{
	file_bytes = memory_beyond_cache(CHUNK_BYTES);
	file = file_of_size(file_bytes, CHUNK_BYTES);
}

static void run(uint64_t loops)
{
	static _Thread_local _Alignas(4096) unsigned char chunk[CHUNK_BYTES];

	while (loops-- > 0) {
		must_move(read(file, chunk, sizeof chunk), sizeof chunk, "read");
		read_chunk(chunk);
		offset = (offset + sizeof chunk) % file_bytes;
		if (offset == 0)
			file_rewind(file);
	}
}

const struct loop LOOP = {
	.name = "file-reread",
	LMBENCH_SUITE,
	.label = "Bandwidth: File Reread",
	BANDWIDTH(CHUNK_BYTES),
	.unsliced = true,
	.summary = "read the next 64 KiB of a cached file, and load it",
	.uses_files = true,
	.version = 1,
	.counted_loops = 500,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
