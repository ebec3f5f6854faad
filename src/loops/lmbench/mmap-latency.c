/* A shared mapping of a file is made, faulted in here and there, and torn down. */
#include "harness/file.h"
#include "harness/memory.h"
#include "suite.h"

#include <sys/mman.h>

enum { FILE_BYTES = 8 * MEBIBYTE, TOUCHED_BYTES = FILE_BYTES / 10, STRIDE_BYTES = 16 << 10 };

static _Thread_local int file;

static void set_up(void)
{
	memory_require(FILE_BYTES);
	file = file_of_size(FILE_BYTES, CHUNK_BYTES);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		unsigned char *const start =
			mmap(NULL, FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

		if (start == MAP_FAILED)
			loop_fail_call("mmap", errno);
		for (size_t offset = 0; offset < TOUCHED_BYTES; offset += STRIDE_BYTES)
			((volatile unsigned char *)start)[offset] = 1;
		must(munmap(start, FILE_BYTES), "munmap");
	}
}

const struct loop LOOP = {
	.name = "mmap-latency",
	LMBENCH_SUITE,
	.label = "Mmap Latency",
	.unit = "us",
	.unsliced = true,
	.summary = "map 8 MiB of a file, write to 52 pages, unmap",
	.uses_files = true,
	.version = 1,
	.counted_loops = 100,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
