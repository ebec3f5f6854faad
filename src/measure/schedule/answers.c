#include "measure/schedule/internal.h"

#include "base/base.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"
#include "model/run/run.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define FILE_RESERVE_BYTES (UINT64_C(1) << 20)

static void take_slice(struct side *side, struct side_test *test, struct record *answer)
{
	const double loops = record_real(answer, "loops");
	const uint64_t ns = record_within(answer, "ns", 1, UINT64_MAX);

	if (side->piloting) {
		if (loops > 0)
			test->now.loop_ns =
				test->runs_whole
					? ns
					: greatest((uint64_t)((double)ns * (double)side->copies /
							      loops),
						   1);
		return;
	}
	test->now.cpu = record_find(answer, "cpu") != NULL
				? (int64_t)record_within(answer, "cpu", 0, INT32_MAX)
				: -1;
	test->now.slices++;
	test->now.loops += loops;
	test->now.ns += ns;

	const char *const failure =
		side->link->plugin != NULL ? take_counted_slice(side, test, answer) : NULL;

	if (side->link->plugin == NULL)
		writer_copy(&side->file, answer);
	else if (failure != NULL)
		plan_fail(side, test, failure);
}

static void take_sample(struct side *side, struct side_test *test, struct record *answer)
{
	const uint64_t idle_copies = record_whole(answer, "idle_copies");
	struct tracking *const now = &test->now;

	if (idle_copies > 0 || now->loops <= 0) {
		char *const cause = text_format("%" PRIu64 " of %" PRIu64
						" copies did no work in sample %" PRIu64
						" (raise -t or --slice, or lower -c)",
						idle_copies > 0 ? idle_copies : side->copies,
						side->copies, now->samples + 1);

		plan_fail(side, test, cause);
		free(cause);
		return;
	}
	writer_begin(&side->file, "sample");
	writer_text(&side->file, "test", test->name);
	writer_whole(&side->file, "copies", side->copies);
	writer_whole(&side->file, "number", ++now->samples);
	writer_whole(&side->file, "slices", now->slices);
	writer_real(&side->file, "loops", now->loops);
	writer_whole(&side->file, "ns", now->ns);
	writer_whole(&side->file, "all_loops", record_whole(answer, "all_loops"));
	writer_whole(&side->file, "user_ns", record_whole(answer, "user_ns"));
	writer_whole(&side->file, "system_ns", record_whole(answer, "system_ns"));
	writer_end(&side->file);
	now->slices = 0;
	now->loops = 0;
	now->ns = 0;
}

static void take_skip(struct side *side, struct side_test *test, struct record *answer)
{
	char *const reason = kernel_explain_skip(side, test, record_text(answer, "text"));

	plan_skip(side, test, reason);
	free(reason);
}

static void take_state(struct side *side, struct record *state)
{
	char now_ms[24];

	snprintf(now_ms, sizeof now_ms, "%" PRIu64, clock_calendar_ms());
	kernel_take_taint(side, state);
	writer_begin(&side->file, state->type);
	for (size_t i = 0; i < state->field_count; i++) {
		const struct field *const field = &state->fields[i];

		writer_text(&side->file, field->key,
			    side->link->peer->lacks_calendar && text_equal(field->key, "time_ms")
				    ? now_ms
				    : field->value);
	}
	writer_end(&side->file);
}

static bool is_saved_as_it_is(const struct side *side, const struct side_test *test,
			      const struct record *answer)
{
	if (record_is(answer, "suspension"))
		return true;
	return test != NULL && !test->now.failed &&
	       (record_is(answer, "pinned") ||
		(record_is(answer, "latencies") && !side->piloting && test->mode == NULL));
}

static void take_answer(struct side *side, struct record *answer)
{
	struct side_test *const test = side_find_test(side, record_find(answer, "test"));

	if (record_is(answer, "state"))
		take_state(side, answer);
	else if (record_is(answer, "log"))
		kernel_take_log(side, answer);
	else if (is_saved_as_it_is(side, test, answer))
		writer_copy(&side->file, answer);
	else if (test == NULL)
		answer->bad_key = "test";
	else if (test->now.failed)
		return;
	else if (record_is(answer, "failure"))
		plan_fail(side, test, record_text(answer, "text"));
	else if (record_is(answer, "skip"))
		take_skip(side, test, answer);
	else if (record_is(answer, "slice"))
		take_slice(side, test, answer);
	else if (record_is(answer, "finished") && !side->piloting)
		take_sample(side, test, answer);
}

static bool take_answers(struct side *side)
{
	struct record answer;

	while (link_next(side->link, &answer)) {
		take_answer(side, &answer);
		if (answer.bad_key != NULL)
			link_fail(side->link,
				  text_format("the agent gave a bad %s", answer.bad_key));
	}
	return side->link->failure == NULL;
}

static void flush_file(struct side *side)
{
	if (side->file_failed)
		return;
	if (!writer_flush(&side->file)) {
		const int error = errno;

		progress_clear();
		complain("cannot write %s: %s", side->file_name, strerror(error));
		side->file_failed = true;
	}
	/* A serial console would go on sending, with an interrupt every few bytes. */
	tcdrain(side->file.descriptor);
}

bool plan_exchange(struct side *side, uint64_t planned_ns)
{
	link_send(side->link, plan_patience(side, planned_ns));
	return take_answers(side);
}

void plan_send(struct side *side, uint64_t planned_ns)
{
	writer_simple(&side->link->requests, "state", NULL, NULL);
	link_send(side->link, plan_patience(side, planned_ns));
}

bool plan_collect(struct side *side)
{
	take_answers(side);
	flush_file(side);
	if (side->file.bytes_written > RUN_MAX_BYTES - FILE_RESERVE_BYTES)
		link_fail_by_us(side->link,
				text_copy("the run file is at its size limit (raise --slice)"));
	return side->link->failure == NULL && !side->file_failed;
}

bool plan_carry_out(struct side *side, uint64_t planned_ns)
{
	plan_send(side, planned_ns);
	return plan_collect(side);
}

void plan_begin_section(struct side *side, uint64_t copies)
{
	side->copies = copies;
	writer_begin(&side->file, "section");
	writer_whole(&side->file, "copies", copies);
	writer_end(&side->file);
}

bool plan_close_file(struct side *side)
{
	const char *const failure = side->link->failure;
	char *const splat = kernel_write_splats(side);
	const bool is_sound = splat == NULL;

	run_write_end(&side->file, is_sound ? failure : splat);
	flush_file(side);
	/* The next thing that many users do is reboot. Pipes and terminals cannot be synced. */
	if (!side->file_failed && fsync(side->file.descriptor) != 0 &&
	    (errno == EIO || errno == ENOSPC || errno == EDQUOT)) {
		complain("cannot write %s: %s", side->file_name, strerror(errno));
		side->file_failed = true;
	}
	if (failure != NULL)
		side_explain_failure(side, "the run is incomplete");
	if (!is_sound)
		complain("%s: %s", side->target->name, splat);
	side->at_fault |= !is_sound;
	free(splat);
	return failure == NULL && is_sound && !side->file_failed && !side->any_test_failed;
}
