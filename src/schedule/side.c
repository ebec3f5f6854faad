#include "schedule/side.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "run/format.h"
#include "target/switch.h"

#include <stdlib.h>
#include <time.h>

/* For a test whose program cannot describe itself. It will fail again, by name, when started. */
#define FALLBACK_SLICE_NS (10 * NS_PER_MS)

/* A short --timeout is meant for tests, and must not fail an agent that is slow to start. */
#define START_PATIENCE_NS (10 * NS_PER_SECOND)

static void require_link(struct side *side)
{
	if (side->link->failure == NULL)
		return;
	complain("nothing was measured: %s: %s", side->target->name, side->link->failure);
	side_close(side);
	exit(EXIT_TROUBLE);
}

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
			*APPEND(side->catalog.entries, side->catalog.count) =
				(struct catalog_entry){
					text_copy(record_name(&answer, "test")),
					text_copy(record_name(&answer, "suite")),
				};
		if (answer.bad_key != NULL)
			link_fail(side->link,
				  text_format("the agent gave a bad %s", answer.bad_key));
	}
	side->cpus = greatest(side->cpus, 1);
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
		writer_text(&side->file, "unit", record_text(&answer, "unit"));
		writer_text(&side->file, "text", record_text(&answer, "label"));
	}
	writer_end(&side->file);
}

void side_open(struct side *side, const struct target *target, const struct settings *settings)
{
	const uint64_t patience_ns = greatest(settings->timeout_ns, START_PATIENCE_NS);
	const char *const switch_failure = switch_to(target, settings->timeout_ns);

	if (switch_failure != NULL)
		die("nothing was measured: %s", switch_failure);
	side->settings = settings;
	side->target = target;
	side->link = target_connect(target, patience_ns);
	write_head(side);
	learn_machine(side, patience_ns);
	require_link(side);
	catalog_select(&side->catalog, settings->names, settings->name_count);
	side->tests = allocate(side->catalog.count, sizeof *side->tests);
	for (size_t i = 0; i < side->catalog.count; i++) {
		side->tests[i].name = side->catalog.entries[i].test;
		side->tests[i].suite = side->catalog.entries[i].suite;
		side->tests[i].own_slice_ns = FALLBACK_SLICE_NS;
		learn_test(side, &side->tests[i], patience_ns);
	}
	require_link(side);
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
