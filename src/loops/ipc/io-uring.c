/* Requests are taken from one ring, issued and completed into the other, with no I/O. */
#include "harness/pages.h"
#include "harness/paths.h"

#include <string.h>

/* From the kernel's io_uring.h, which not every libc has. A request of zeros is a no-op. */
enum { ENTRIES = 32, REQUEST_BYTES = 64, GET_EVENTS = 1 };
enum { COMPLETIONS_OFFSET = 0x8000000, REQUESTS_OFFSET = 0x10000000 };

struct parameters {
	uint32_t sq_entries, cq_entries, unused[8];
	uint32_t sq_head, sq_tail, sq_unused[4], sq_array, sq_reserved[3];
	uint32_t cq_head, cq_tail, cq_unused[3], cq_completions, cq_reserved[4];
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

static void set_up(void)
{
	ring = must(LINUX_CALL(io_uring_setup, (long)ENTRIES, &layout), "io_uring_setup");
	submitted = map_ring(layout.sq_array + ENTRIES * sizeof(uint32_t), 0);
	completed = map_ring(layout.cq_completions + layout.cq_entries * sizeof(struct completion),
			     COMPLETIONS_OFFSET);
	memset(map_ring((size_t)ENTRIES * REQUEST_BYTES, REQUESTS_OFFSET), 0,
	       (size_t)ENTRIES * REQUEST_BYTES);
	for (uint32_t i = 0; i < ENTRIES; i++)
		word_at(submitted, layout.sq_array)[i] = i;
}

static void run(uint64_t loops)
{
	const struct completion *const completions = (void *)(completed + layout.cq_completions);

	while (loops-- > 0) {
		const uint32_t head = *word_at(completed, layout.cq_head);

		*word_at(submitted, layout.sq_tail) += ENTRIES;
		must(LINUX_CALL(io_uring_enter, (long)ring, (long)ENTRIES, (long)ENTRIES,
				(long)GET_EVENTS, NULL, 0L),
		     "io_uring_enter");
		if (*word_at(completed, layout.cq_tail) - head != ENTRIES)
			loop_fail("not every no-op was completed");
		for (uint32_t i = 0; i < ENTRIES; i++)
			if (completions[(head + i) & (layout.cq_entries - 1)].result != 0)
				loop_fail("a no-op failed");
		*word_at(completed, layout.cq_head) = head + ENTRIES;
	}
}

const struct loop LOOP = {
	.name = "io-uring",
	.suite = "ipc",
	.label = "io_uring No-ops",
	.summary = "submit 32 no-ops and reap them",
	.options = "IO_URING",
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
