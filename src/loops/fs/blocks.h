/* The three loops of the file tests. A test defines BLOCK_BYTES and FILE_KB first. A change here
 * changes all nine workloads. */
#ifndef KINDEX_BLOCKS_H
#define KINDEX_BLOCKS_H

#include "harness/file.h"
#include "harness/memory.h"

#define FILE_TEST                                                                                  \
	.suite = "fs", .unit = "KBps", .scale = BLOCK_BYTES / 1024.0, .samples = 5,                \
	.unsliced = true, THREAD_SAFE, .counted_loops = 2 * FILE_BYTES / BLOCK_BYTES

enum { FILE_BYTES = FILE_KB * 1024 };

static _Thread_local int first_file;
static _Thread_local int second_file;
static _Thread_local unsigned char block[BLOCK_BYTES];

static inline void make_one_file(void)
{
	memory_require(FILE_BYTES);
	first_file = file_of_size(FILE_BYTES, BLOCK_BYTES);
}

static inline void make_two_files(void)
{
	memory_require(2 * (size_t)FILE_BYTES);
	make_one_file();
	second_file = file_of_size(FILE_BYTES, BLOCK_BYTES);
}

/* As in UnixBench, the end of the file is found by a read that gives nothing. */
static inline bool read_block_or_end(void)
{
	const ssize_t moved = read(first_file, block, sizeof block);

	if (moved == 0)
		return false;
	must_move(moved, sizeof block, "read");
	return true;
}

static inline void read_first_block(void)
{
	file_rewind(first_file);
	must_move(read(first_file, block, sizeof block), sizeof block, "read");
}

static inline void read_blocks(uint64_t loops)
{
	while (loops-- > 0)
		if (!read_block_or_end())
			read_first_block();
}

static inline void write_blocks(uint64_t loops)
{
	static _Thread_local size_t offset;

	while (loops-- > 0) {
		must_move(write(first_file, block, sizeof block), sizeof block, "write");
		offset = (offset + sizeof block) % FILE_BYTES;
		if (offset == 0)
			file_rewind(first_file);
	}
}

static inline void copy_blocks(uint64_t loops)
{
	while (loops-- > 0) {
		if (!read_block_or_end()) {
			file_rewind(second_file);
			read_first_block();
		}
		must_move(write(second_file, block, sizeof block), sizeof block, "write");
	}
}

#endif
