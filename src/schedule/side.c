#include "schedule/side.h"

#include "base/base.h"
#include "base/interruption.h"
#include "base/number.h"
#include "base/text.h"
#include "run/format.h"
#include "target/console.h"
#include "target/switch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* For a test whose program cannot describe itself. It will fail again, by name, when started. */
#define FALLBACK_SLICE_NS (10 * NS_PER_MS)

/* A short --timeout is meant for tests, and must not fail an agent that is slow to start. */
#define START_PATIENCE_NS (10 * NS_PER_SECOND)

/* For a test that does not say how it is to be counted. */
#define FALLBACK_COUNTED_LOOPS 1000
#define FALLBACK_COUNTED_MARGIN 2.0

/* A boot, or a login and a copy, come on top of starting the agent. */
enum { JOURNEY_PATIENCE_FACTOR = 3 };

static void write_head(struct side *side)
{
	const struct settings *const settings = side->settings;
	const time_t now = time(NULL);
	char offset[8] = "+0000";
	char zone[64] = "UTC";
	struct tm local;

	tzset();
	if (localtime_r(&now, &local) != NULL) {
		strftime(offset, sizeof offset, "%z", &local);
		strftime(zone, sizeof zone, "%Z", &local);
	}
	writer_begin(&side->file, RUN_FIRST_RECORD);
	writer_whole(&side->file, "format", RUN_FORMAT);
	writer_end(&side->file);
	writer_begin(&side->file, "run");
	writer_text(&side->file, "kindex", KINDEX_VERSION);
	writer_whole(&side->file, "seed", settings->seed);
	writer_whole(&side->file, "samples", settings->samples);
	writer_whole(&side->file, "sample_ns", settings->sample_ns);
	writer_whole(&side->file, "slice_ns", settings->slice_ns);
	writer_text(&side->file, "utc_offset", offset);
	writer_text(&side->file, "zone", zone);
	writer_text(&side->file, "label", side->label);
	writer_end(&side->file);
	writer_simple(&side->file, "target", "text", side->target->name);
}

static void take_fact(struct side *side, struct record *fact)
{
	const char *const name = record_find(fact, "name");

	for (size_t i = 0; i < side->link->fact_count; i++)
		if (text_equal(name, side->link->facts[i].name))
			return;
	writer_copy(&side->file, fact);
	if (text_equal(name, "host") && side->host == NULL)
		side->host = text_copy(record_find(fact, "text"));
	else if (text_equal(name, "cpus"))
		side->cpus = record_whole(fact, "number");
}

static void learn_machine(struct side *side, uint64_t patience_ns)
{
	struct record answer;

	writer_simple(&side->link->orders, "machine", NULL, NULL);
	writer_simple(&side->link->orders, "catalog", NULL, NULL);
	link_send(side->link, patience_ns);
	while (link_next(side->link, &answer)) {
		if (record_is(&answer, "machine"))
			take_fact(side, &answer);
		else if (record_is(&answer, "entry"))
			catalog_add(&side->catalog, &answer);
		if (answer.bad_key != NULL)
			link_fail(side->link,
				  text_format("the agent gave a bad %s", answer.bad_key));
	}
	side->cpus = greatest(side->cpus, 1);
	for (size_t i = 0; i < side->link->fact_count; i++) {
		writer_begin(&side->file, "machine");
		writer_text(&side->file, "name", side->link->facts[i].name);
		writer_text(&side->file, "text", side->link->facts[i].text);
		writer_end(&side->file);
	}
}

static void take_unit(struct side *side, struct side_test *test, struct record *description)
{
	if (!side->target->guest.counting) {
		writer_text(&side->file, "unit", record_text(description, "unit"));
		return;
	}

	const uint64_t loops = record_whole(description, "counted_loops");
	const double margin = record_real(description, "counted_margin");

	test->counted_loops = loops > 0 ? loops : FALLBACK_COUNTED_LOOPS;
	writer_text(&side->file, "unit", RUN_COUNTED_UNIT);
	writer_real(&side->file, "margin", margin > 0 ? margin : FALLBACK_COUNTED_MARGIN);
}

static void learn_test(struct side *side, struct side_test *test, uint64_t patience_ns)
{
	struct record answer;

	writer_begin(&side->link->orders, "describe");
	writer_text(&side->link->orders, "test", test->name);
	writer_whole(&side->link->orders, "timeout_ns", patience_ns);
	writer_end(&side->link->orders);
	link_send(side->link, 2 * patience_ns);
	writer_begin(&side->file, "test");
	writer_text(&side->file, "name", test->name);
	writer_text(&side->file, "suite", test->suite);
	while (link_next(side->link, &answer)) {
		if (test->summary != NULL)
			continue;
		test->summary = text_copy(record_text(&answer, "text"));
		if (!record_is(&answer, "description"))
			continue;
		test->own_slice_ns = greatest(record_whole(&answer, "slice_ns"), NS_PER_MS);
		test->version = record_whole(&answer, "version");
		writer_whole(&side->file, "version", test->version);
		take_unit(side, test, &answer);
		writer_text(&side->file, "text", record_text(&answer, "label"));
	}
	writer_end(&side->file);
}

static uint64_t greeting_patience(const struct side *side)
{
	const uint64_t timeout_ns = side->settings->timeout_ns;

	return target_is_far(side->target) ? JOURNEY_PATIENCE_FACTOR * timeout_ns
					   : greatest(timeout_ns, START_PATIENCE_NS);
}

void side_start(struct side *side, const struct target *target, const struct settings *settings)
{
	const char *const switch_failure = switch_to(target, settings->timeout_ns);

	if (switch_failure != NULL)
		die("nothing was measured: %s", switch_failure);
	side->settings = settings;
	side->target = target;
	side->link = target->start(target, greeting_patience(side));
}

static void learn_tests(struct side *side, uint64_t patience_ns)
{
	catalog_select(&side->catalog, side->settings->names, side->settings->name_count);
	side->tests = allocate(side->catalog.count, sizeof *side->tests);
	for (size_t i = 0; i < side->catalog.count; i++) {
		side->tests[i].name = side->catalog.entries[i].test;
		side->tests[i].suite = side->catalog.entries[i].suite;
		side->tests[i].own_slice_ns = FALLBACK_SLICE_NS;
		side->tests[i].counted_loops = FALLBACK_COUNTED_LOOPS;
		learn_test(side, &side->tests[i], patience_ns);
	}
}

void side_explain_failure(const struct side *side, const char *lead)
{
	complain("%s: %s", lead, side->link->failure);
	if ((side->at_fault || side->link->emulator_failed) && side->link->console >= 0)
		console_show_end(side->link->console);
}

bool side_greet(struct side *side)
{
	const uint64_t patience_ns = greatest(side->settings->timeout_ns, START_PATIENCE_NS);

	link_greet(side->link, greeting_patience(side));
	write_head(side);
	learn_machine(side, patience_ns);
	if (side->link->failure == NULL)
		learn_tests(side, patience_ns);
	if (side->link->failure == NULL)
		return true;

	char *const lead =
		side->boot > 1
			? text_format("boot %" PRIu64 " failed: %s", side->boot, side->target->name)
			: text_format("nothing was measured: %s", side->target->name);

	side->at_fault = !interrupted() && !side->link->not_its_fault;
	side_explain_failure(side, lead);
	free(lead);
	return false;
}

void side_open(struct side *side, const struct target *target, const struct settings *settings)
{
	side_start(side, target, settings);
	if (side_greet(side))
		return;
	side_close(side);
	exit(EXIT_TROUBLE);
}

void side_close(struct side *side)
{
	link_close(side->link);
	for (size_t i = 0; side->tests != NULL && i < side->catalog.count; i++)
		free(side->tests[i].summary);
	free(side->tests);
	catalog_free(&side->catalog);
	writer_free(&side->file);
	free(side->host);
}

struct side_test *side_find_test(const struct side *side, const char *name)
{
	for (size_t i = 0; i < side->catalog.count; i++)
		if (text_equal(side->tests[i].name, name))
			return &side->tests[i];
	return NULL;
}
