#include "harness/memory.h"

#include "base/base.h"
#include "base/number.h"
#include "base/platform/machine.h"
#include "base/platform/platform.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MEMORY_SHARE = 4, WANTED_CACHES = 4, FEWEST_CACHES = 2 };

#define SMALLEST_WANTED_BYTES (UINT64_C(64) << 20)
#define LARGEST_BYTES (UINT64_C(1) << 30)
#define ASSUMED_CACHE_BYTES (UINT64_C(32) << 20)
#define ASSUMED_MEMORY_BYTES (UINT64_C(256) << 20)

struct room {
	uint64_t own_bytes; /* this copy's part of the share */
	uint64_t cache_bytes;
};

static uint64_t known_or(double bytes, uint64_t assumed)
{
	return isnan(bytes) ? assumed : (uint64_t)bytes;
}

static struct room find_room(void)
{
	struct machine machine = machine_unknown();

	platform_describe(&machine);

	const uint64_t memory_bytes = least(known_or(machine.memory_bytes, ASSUMED_MEMORY_BYTES),
					    known_or(machine.cgroup_memory_bytes, UINT64_MAX));
	const struct room room = {memory_bytes / MEMORY_SHARE / loop_copies(),
				  known_or(machine.cache_bytes, ASSUMED_CACHE_BYTES)};

	machine_free(&machine);
	return room;
}

static void require_room(struct room room, uint64_t bytes)
{
	if (bytes > room.own_bytes)
		loop_skip(text_format("a copy needs %" PRIu64
				      " MiB, and a quarter of the memory leaves it %" PRIu64,
				      (bytes + MEBIBYTE - 1) / MEBIBYTE,
				      room.own_bytes / MEBIBYTE));
}

void memory_require(size_t bytes)
{
	require_room(find_room(), bytes);
}

size_t memory_beyond_cache(size_t step)
{
	const struct room room = find_room();
	const uint64_t wanted = least(
		greatest(WANTED_CACHES * room.cache_bytes, SMALLEST_WANTED_BYTES), LARGEST_BYTES);
	/* Copies fill a cache together. */
	const uint64_t needed = least(FEWEST_CACHES * room.cache_bytes / loop_copies(), wanted);

	require_room(room, greatest((needed + step - 1) / step, 1) * step);
	return (size_t)(least(wanted + step - 1, room.own_bytes) / step * step);
}

unsigned char *memory_map(size_t bytes)
{
	unsigned char *const start = platform_map_memory(bytes);

	if (start == NULL)
		loop_skip_call("mmap", errno);
	return start;
}

struct sweep sweep_of(size_t bytes)
{
	return (struct sweep){.start = memset(memory_map(bytes), 1, bytes), .bytes = bytes};
}

void read_chunk(const void *chunk)
{
	const volatile uintptr_t *word = chunk;

	for (const volatile uintptr_t *const end = word + CHUNK_BYTES / sizeof *word; word < end;
	     word += 8)
		(void)(word[0] + word[1] + word[2] + word[3] + word[4] + word[5] + word[6] +
		       word[7]);
}
