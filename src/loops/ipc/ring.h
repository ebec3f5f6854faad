/* An io_uring of the copy's own, which is filled and drained. */
#ifndef KINDEX_RING_H
#define KINDEX_RING_H

#include "harness/pages.h"
#include "harness/paths.h"

/* From the kernel's io_uring.h, which not every libc has. */
enum { ENTRIES = 32, GET_EVENTS = 1, OPERATION_NOTHING = 0, OPERATION_READ = 22 };
enum { COMPLETIONS_OFFSET = 0x8000000, REQUESTS_OFFSET = 0x10000000 };

struct parameters {
	uint32_t sq_entries, cq_entries, unused[8];
	uint32_t sq_head, sq_tail, sq_unused[4], sq_array, sq_reserved[3];
	uint32_t cq_head, cq_tail, cq_unused[3], cq_completions, cq_reserved[4];
};

struct submission {
	uint8_t operation, flags[3];
	int32_t file;
	uint64_t offset, buffer;
	uint32_t bytes, unused[9];
};

struct completion {
	uint64_t user_data;
	int32_t result;
	uint32_t flags;
};

static _Thread_local struct parameters layout;
static _Thread_local int ring;
static _Thread_local unsigned char *submitted;
static _Thread_local unsigned char *completed;

static unsigned char *map_ring(size_t bytes, off_t offset)
{
	return must_map(mmap(NULL, bytes, READ_WRITE, MAP_SHARED, ring, offset));
}

static _Atomic uint32_t *word_at(unsigned char *start, uint32_t offset)
{
	return (void *)(start + offset);
}

/* Each loop makes this request ENTRIES times. */
static void ring_begin(struct submission request)
{
	ring = must(LINUX_CALL(io_uring_setup, (long)ENTRIES, &layout), "io_uring_setup");
	submitted = map_ring(layout.sq_array + ENTRIES * sizeof(uint32_t), 0);
	completed = map_ring(layout.cq_completions + layout.cq_entries * sizeof(struct completion),
			     COMPLETIONS_OFFSET);

	struct submission *const requests =
		(void *)map_ring(ENTRIES * sizeof request, REQUESTS_OFFSET);

	for (uint32_t i = 0; i < ENTRIES; i++) {
		requests[i] = request;
		word_at(submitted, layout.sq_array)[i] = i;
	}
}

/* Each request must give `result`. */
static void ring_run(uint64_t loops, int32_t result)
{
	const struct completion *const completions = (void *)(completed + layout.cq_completions);

	while (loops-- > 0) {
		const uint32_t head = *word_at(completed, layout.cq_head);

		*word_at(submitted, layout.sq_tail) += ENTRIES;
		must(LINUX_CALL(io_uring_enter, (long)ring, (long)ENTRIES, (long)ENTRIES,
				(long)GET_EVENTS, NULL, 0L),
		     "io_uring_enter");
		if (*word_at(completed, layout.cq_tail) - head != ENTRIES)
			loop_fail("not every request was completed");
		for (uint32_t i = 0; i < ENTRIES; i++) {
			const int32_t given =
				completions[(head + i) & (layout.cq_entries - 1)].result;

			if (given != result)
				loop_fail_call("a request of io_uring",
					       given < 0 ? -given : EMSGSIZE);
		}
		*word_at(completed, layout.cq_head) = head + ENTRIES;
	}
}

#endif
