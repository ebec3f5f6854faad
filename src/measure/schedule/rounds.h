/* What measuring one side and alternating two have in common. A round takes one sample of every
 * test, its slices in shuffled order. Functions that give false mean that the run cannot go on. */
#ifndef KINDEX_MEASURE_SCHEDULE_ROUNDS_H
#define KINDEX_MEASURE_SCHEDULE_ROUNDS_H

#include "measure/schedule/shape.h"
#include "measure/schedule/side.h"

struct turn_taker {
	struct shape shape;
	uint64_t slices_left; /* in this round */
	uint64_t ns_left;     /* of those slices */
	bool retired;         /* it needs no more samples */
};

struct rounds {
	struct side *sides;
	size_t side_count;
	struct turn_taker *takers; /* one for each test */
	uint64_t *copy_counts;
	size_t section_count;
	size_t section;
	uint64_t round; /* from 1 */
	uint64_t cpus;
	uint64_t slice_divisor; /* of the tests' own slice lengths, at one copy */
	bool uneven;            /* slices vary in length, around their shape's */
	uint64_t deadline;      /* for rounds beyond -i; 0 if there are none */
	uint64_t random;
	uint64_t done_ns;
};

struct rounds rounds_begin(struct side *sides, size_t side_count);

/* Closes the run files' streams. True if all went well. */
bool rounds_end(struct rounds *rounds);

/* What a test's shape at a copy count is made from. */
struct demand rounds_demand(const struct rounds *rounds, size_t test, uint64_t copies);
bool rounds_sits_out(const struct side *side, size_t test, uint64_t copies);

/* Runs the side's switch: command, if it has one. */
bool rounds_take_over(struct side *side);

/* A whole round on one side. */
bool rounds_run_alone(struct rounds *rounds, struct side *side);

/* The steps of a round: deal every test its slices, then draw tests until none is left. */
void rounds_deal(struct rounds *rounds);
bool rounds_draw(struct rounds *rounds, size_t *test);

/* Plans the test's next slice, with the start or the end of its sample if that is due. */
void rounds_plan_turn(struct rounds *rounds, struct side *side, size_t test, int64_t cpu);

/* The most samples that any test must have. */
uint64_t rounds_needed(const struct rounds *rounds);

/* Ends on each of two sides the tests that the other has given up. */
void rounds_match_sides(struct rounds *rounds);

bool rounds_is_running(const struct rounds *rounds, size_t test);
void rounds_show_progress(const struct rounds *rounds);

#endif
