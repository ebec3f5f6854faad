/* The page cache is read in place, through a mapping that is already faulted in. */
#include "harness/file.h"
#include "harness/memory.h"
#include "suite.h"

#include <sys/mman.h>

static _Thread_local struct sweep mapping;

static void run(uint64_t loops)
{
	while (loops-- > 0)
		read_chunk(sweep_next(&mapping, CHUNK_BYTES));
}

static void set_up(void)
{
	mapping.bytes = memory_beyond_cache(CHUNK_BYTES);
	mapping.start = mmap(NULL, mapping.bytes, PROT_READ, MAP_SHARED,
			     file_of_size(mapping.bytes, CHUNK_BYTES), 0);
	if (mapping.start == MAP_FAILED)
		loop_skip_call("mmap", errno);
	run(mapping.bytes / CHUNK_BYTES);
}

const struct loop LOOP = {
	.name = "mmap-reread",
	LMBENCH_SUITE,
	.label = "Bandwidth: Mmap Reread",
	BANDWIDTH(CHUNK_BYTES),
	.unsliced = true,
	.summary = "load the next 64 KiB of a mapped file",
	.uses_files = true,
	.version = 1,
	.counted_loops = 500,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
