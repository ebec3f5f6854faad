#include "measure/schedule/internal.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "model/agent_protocol.h"
#include "model/peers.h"
#include "model/run/run.h"

#include <stdlib.h>

#define AGENT_GRACE_NS (10 * NS_PER_SECOND)
#define COPY_START_NS (100 * NS_PER_MS)
#define NO_TIMEOUT_NS ((uint64_t)INT64_MAX)

struct writer *plan_request(struct side *side, const char *type, const struct side_test *test)
{
	writer_begin(&side->link->requests, type);
	writer_text(&side->link->requests, "test", test->agent_name);
	return &side->link->requests;
}

/* For a program of the user's, which may take any time. */
static uint64_t long_timeout(const struct side *side)
{
	return side->settings->has_timeout ? side->settings->timeout_ns : NO_TIMEOUT_NS;
}

static uint64_t timeout_of(const struct side *side, const struct side_test *test)
{
	return test->runs_whole ? long_timeout(side) : side->settings->timeout_ns;
}

static bool is_prepared(const struct side *side, const struct side_test *test)
{
	return side->settings->prepare != NULL &&
	       (test->is_command || side->settings->command == NULL);
}

static bool has_real_cpu(const struct side *side)
{
	return link_fact(side->link, "timing") == NULL ||
	       kind_named(link_fact(side->link, "timing"))->has_real_cpu;
}

void plan_start(struct side *side, const struct side_test *test)
{
	struct writer *const request = plan_request(side, "start", test);
	const bool in_threads =
		side->settings->threads || (test->mode != NULL && test->mode->in_threads);
	char *const peer = test->is_peer
				   ? peer_program(test->agent_name, in_threads, &(struct error){0})
				   : NULL;

	writer_whole(request, "copies", side->copies);
	writer_whole(request, "timeout_ns", timeout_of(side, test));
	if (test->beyond_index)
		writer_whole(request, "beyond_index", 1);
	/* The number picks the CPU, so both sides of `ab` take the same one. */
	if (side->copies == 1 && !side->piloting && has_real_cpu(side))
		writer_whole(request, "cycles", test->now.samples);
	if (test->mode != NULL && !test->mode->is_unpinned)
		writer_whole(request, "apart", 1);
	if (in_threads)
		writer_whole(request, "threads", 1);
	if (text_equal(test->suite, COMPILER_SUITE))
		writer_text(request, "unixbench", side->settings->unixbench);
	if (test->is_command) {
		writer_text(request, "command", side->settings->command);
		writer_text(request, "ops", side->settings->operations);
	}
	if (is_prepared(side, test)) {
		writer_text(request, "prepare", side->settings->prepare);
		writer_whole(request, "prepare_timeout_ns", long_timeout(side));
	}
	writer_text(request, "peer", peer);
	writer_end(request);
	free(peer);
}

void plan_slice(struct side *side, const struct side_test *test, const struct shape *shape,
		bool first, int64_t cpu)
{
	struct writer *const request = plan_request(side, "slice", test);

	writer_whole(request, "lead_in_ns", first ? shape->first_lead_in_ns : shape->lead_in_ns);
	writer_whole(request, "ns", shape->slice_ns * shape->joined);
	writer_whole(request, "tail_ns", shape->tail_ns);
	if (cpu >= 0)
		writer_whole(request, "cpu", (uint64_t)cpu);
	if (shape->joined > 1)
		writer_whole(request, "unpinned", 1);
	writer_end(request);
}

void plan_pinned_slice(struct side *side, const struct side_test *test, const struct shape *shape)
{
	struct writer *const request = plan_request(side, "pinned", test);

	writer_whole(request, "ns", shape->slice_ns);
	writer_end(request);
}

void plan_finish(struct side *side, const struct side_test *test)
{
	writer_end(plan_request(side, "finish", test));
}

void plan_fail(struct side *side, struct side_test *test, const char *cause)
{
	progress_clear();
	complain("%s: %s", test->name, cause);
	test->now.failed = true;
	side->any_test_failed = true;
	side->at_fault = true;
	writer_begin(&side->file, "failure");
	writer_text(&side->file, "test", test->name);
	writer_text(&side->file, "text", cause);
	writer_end(&side->file);
}

static void write_skip(struct side *side, struct side_test *test, const char *reason)
{
	test->now.failed = test->now.skipped = true;
	writer_begin(&side->file, "skip");
	writer_text(&side->file, "test", test->name);
	writer_text(&side->file, "text", reason);
	writer_end(&side->file);
}

void plan_skip(struct side *side, struct side_test *test, const char *reason)
{
	/* What has run once is no longer beyond this machine. The index needs all of its tests. */
	if (test->now.samples > 0 || test->now.loop_ns > 0 || !test->beyond_index) {
		plan_fail(side, test, reason);
	} else if (test->named && !test->is_command) {
		char *const cause = text_format("this machine cannot run it: %s", reason);

		plan_fail(side, test, cause);
		free(cause);
	} else {
		write_skip(side, test, reason);
	}
}

bool plan_excuse(struct side *side, struct side_test *test)
{
	/* A program that could not describe itself fails by name when it is started. */
	if (side->settings->threads && !test->takes_threads && test->version != 0)
		(test->named ? plan_fail : write_skip)(side, test, SKIPPED_FOR_THREADS);
	else if (test->mode != NULL && test->mode->is_unpinned &&
		 text_starts_with(link_fact(side->link, SYMBOLS_FACT), NO_SYMBOLS))
		write_skip(side, test,
			   "migrations and wake-ups are known only by the kernel's symbols");
	else if (rounds_sits_out(side, (size_t)(test - side->tests), side->copies))
		plan_skip(side, test, "it runs in several copies only if -c is given");
	return test->now.failed;
}

void plan_abandon(struct side *side, struct side_test *test, const struct side_test *other,
		  bool other_is_old)
{
	if (test->now.failed || !other->now.failed)
		return;
	if (other->now.skipped && other_is_old) {
		write_skip(side, test, "the old side cannot run it");
		return;
	}

	const bool was_at_fault = side->at_fault;

	writer_end(plan_request(side, "drop", test));
	plan_fail(side, test,
		  other->now.skipped ? "the new side cannot run it (its run file says why)"
				     : "it failed on the other side");
	side->at_fault = was_at_fault;
}

/* Every test in the plan may hang until its watchdog fires. */
uint64_t plan_patience(const struct side *side, uint64_t planned_ns)
{
	double patience = 4 * (double)planned_ns;

	for (size_t i = 0; i < side->catalog.count; i++)
		patience += (is_prepared(side, &side->tests[i]) ? (double)long_timeout(side) : 0) +
			    (double)timeout_of(side, &side->tests[i]) + (double)AGENT_GRACE_NS +
			    (double)side->copies * (double)COPY_START_NS;
	return patience < (double)INT64_MAX ? (uint64_t)patience : INT64_MAX;
}
