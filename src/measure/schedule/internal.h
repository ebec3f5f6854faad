/* What the parts of the schedule share. */
#ifndef KINDEX_MEASURE_SCHEDULE_INTERNAL_H
#define KINDEX_MEASURE_SCHEDULE_INTERNAL_H

#include "measure/schedule/progress.h"
#include "measure/schedule/schedule.h"

#include <stdbool.h>
#include <stdint.h>

/* shape.c. How one sample of a test is cut into slices. */

struct shape_input {
	uint64_t sample_ns;
	uint64_t slice_ns; /* the user's, or 0 */
	uint64_t own_slice_ns;
	uint64_t copies;
	uint64_t cpus;
	bool is_close; /* the sides of `ab` take turns with no delay */
	bool unsliced;
	bool one_process;
	bool wakes_other_cpu;
	uint64_t fewest_loops; /* in a sample, beyond what any test needs */
	bool one_loop;         /* is the sample */
	uint64_t loop_ns;      /* as one copy sees it; 0 if not known */
};

struct shape {
	uint64_t slices;
	uint64_t slice_ns;
	uint64_t joined; /* so many of them in a row run as one, but for the pinned copy's */
	uint64_t lead_in_ns;
	uint64_t first_lead_in_ns; /* in fresh processes */
	uint64_t tail_ns;
	bool stretched; /* the sample is longer than was asked for */
};

struct shape shape_for(const struct shape_input *input);

/* One short slice, run before the first sample to learn loop_ns. */
struct shape shape_of_pilot(const struct shape_input *input);

/* One slice with its share of the untimed ends. */
uint64_t shape_turn_ns(const struct shape *shape);

/* plan.c. Builds a plan for one side, and keeps track of the tests that have left it. */

/* The caller adds its fields, and ends it. */
struct writer *plan_request(struct side *side, const char *type, const struct side_test *test);

void plan_start(struct side *side, const struct side_test *test);
void plan_slice(struct side *side, const struct side_test *test, const struct shape *shape,
		bool first, int64_t cpu);
void plan_pinned_slice(struct side *side, const struct side_test *test, const struct shape *shape);
void plan_finish(struct side *side, const struct side_test *test);

void plan_fail(struct side *side, struct side_test *test, const char *cause);

/* Leaves a test out at this copy count. That is a failure if it was asked for by name. */
void plan_skip(struct side *side, struct side_test *test, const char *reason);

/* Leaves a test out, and gives true, if it does not go with the settings. */
bool plan_excuse(struct side *side, struct side_test *test);

/* Ends a test that has failed or was skipped on the other side. It is a failure unless that is the
 * old side and cannot run it. */
void plan_abandon(struct side *side, struct side_test *test, const struct side_test *other,
		  bool other_is_old);

/* How long to wait for a plan that should take `planned_ns`. */
uint64_t plan_patience(const struct side *side, uint64_t planned_ns);

/* answers.c. Has a plan carried out, and turns the answers into the records of a run file. */

/* False when the run cannot go on. */
bool plan_exchange(struct side *side, uint64_t planned_ns);

/* The same, and then records the machine's state and brings the file up to date. */
bool plan_carry_out(struct side *side, uint64_t planned_ns);

/* plan_carry_out in two steps, for sides that may run at the same time. */
void plan_send(struct side *side, uint64_t planned_ns);
bool plan_collect(struct side *side);

/* Starts the records of a copy count. */
void plan_begin_section(struct side *side, uint64_t copies);

/* Writes the closing record and syncs the file. True if the run is complete and every test worked.
 */
bool plan_close_file(struct side *side);

/* rounds.c. What measuring one side and alternating two have in common. A round takes one sample of
 * every test, its slices in shuffled order. Functions that give false mean that the run cannot go
 * on. */
struct test_turns {
	struct shape shape;
	uint64_t slices_left; /* in this round */
	uint64_t ns_left;     /* of those slices */
	bool retired;         /* it needs no more samples */
};

struct rounds {
	struct side *sides;
	size_t side_count;
	struct test_turns *turns; /* one for each test */
	uint64_t *copy_counts;
	size_t section_count;
	size_t section;
	uint64_t round; /* from 1 */
	uint64_t cpus;
	bool is_close;     /* see shape_input */
	bool uneven;       /* slices vary in length, around their shape's */
	uint64_t deadline; /* for rounds beyond -i; 0 if there are none */
	uint64_t random;
	uint64_t done_ns;
};

struct rounds rounds_begin(struct side *sides, size_t side_count);

/* Closes the run files' streams. True if all went well. */
bool rounds_end(struct rounds *rounds);

/* What a test's shape at a copy count is made from. */
struct shape_input rounds_shape_input(const struct rounds *rounds, size_t test, uint64_t copies);
/* Several builds in one folder would spoil each other, so that takes a -c. */
static inline bool rounds_sits_out(const struct side *side, size_t test, uint64_t copies)
{
	return side->tests[test].is_command && copies > 1 && !side->settings->command_in_copies;
}

/* side_enter, whose failure is the link's. */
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

/* pilot.c. The start of a copy count: a short slice of each test, which also finds those to skip.
 */

/* Settles the shapes, which are the same on every side. False if the run cannot go on. */
bool pilot_open_section(struct rounds *rounds);

/* head.c. The records before the first section, from what the agent tells of its machine and its
 * tests. */

/* Also picks the side's tests. Check the link's failure. */
void head_compose(struct side *side, uint64_t patience_ns, struct error *error);

/* described.c. Asks each of the side's tests what it is, and writes its records. */
void describe_tests(struct side *side, uint64_t patience_ns);

/* kernel.c. What a run records of its kernel: the configuration, splats and taint. */

/* `config` is the file that the agent sent, which may be empty or packed with gzip. */
void kernel_write_head(struct side *side, const struct bytes *config);

/* Takes a `state`, and a `log` with a message of the kernel's. */
void kernel_take_taint(struct side *side, struct record *state);
void kernel_take_log(struct side *side, const struct record *log);

/* The reason for a skip, with the options of the kernel that the test lacks. On the heap. */
char *kernel_explain_skip(const struct side *side, const struct side_test *test,
			  const char *reason);

void kernel_find_boot_splat(struct side *side);

/* Writes the splats since the head. Gives NULL, or on the heap that there were some. */
char *kernel_write_splats(struct side *side);

/* code.c. For a count: the digests of the kernel's functions, and each test's tree with its source
 * lines. */
void code_write_head(struct side *side);
bool code_write_trees(struct side *side); /* false when the run cannot go on */

/* counted_slice.c. Writes the agent's slice with what the plugin counted in it. Gives why the test
 * has failed, or NULL. */
const char *take_counted_slice(struct side *side, struct side_test *test, struct record *slice);

/* count.c. --count and --sharing: fixed numbers of loops, in emulated guests. */

/* The sides run at the same time, since neither can disturb the other's count. Closes the run
 * files' streams. True if all went well. */
bool count_run(struct side *sides, size_t side_count);

#endif
