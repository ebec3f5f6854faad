/* Builds a plan for one side, has it carried out, and turns the answers into run file records. */
#ifndef KINDEX_MEASURE_SCHEDULE_PLAN_H
#define KINDEX_MEASURE_SCHEDULE_PLAN_H

#include "measure/schedule/shape.h"
#include "measure/schedule/side.h"

void plan_start(struct side *side, const struct side_test *test);
void plan_slice(struct side *side, const struct side_test *test, const struct shape *shape,
		bool first, int64_t cpu);
void plan_counted_slice(struct side *side, const struct side_test *test);
void plan_finish(struct side *side, const struct side_test *test);

/* Leaves a test out at this copy count. That is a failure if it was asked for by name. */
void plan_skip(struct side *side, struct side_test *test, const char *reason);

/* Ends a test that has failed or was skipped on the other side. It is a failure unless that is the
 * old side and cannot run it. */
void plan_abandon(struct side *side, struct side_test *test, const struct side_test *other,
		  bool other_is_old);

/* `planned_ns` is how long it should take. False when the run cannot go on. */
bool plan_exchange(struct side *side, uint64_t planned_ns);

/* The same, and then records the machine's state and brings the file up to date. */
bool plan_carry_out(struct side *side, uint64_t planned_ns);

/* plan_carry_out in two steps, for sides that may run at the same time. */
void plan_send(struct side *side, uint64_t planned_ns);
bool plan_collect(struct side *side);

/* Starts the records of a copy count. */
void plan_begin_section(struct side *side, uint64_t copies);

/* The closing record. `failure` is NULL for a run that is complete. */
void plan_write_end(struct writer *file, const char *failure);

/* Writes it and syncs the file. True if the run is complete and every test worked. */
bool plan_close_file(struct side *side);

#endif
