#include "measure/schedule/internal.h"

#include "base/digest.h"
#include "base/number.h"
#include "base/text.h"
#include "model/peers.h"

#include <math.h>
#include <stdlib.h>

/* For a test whose program cannot describe itself. It will fail again, by name, when started. */
#define FALLBACK_SLICE_NS (10 * NS_PER_MS)

/* For a test that does not say how it is to be counted. */
#define FALLBACK_COUNTED_LOOPS 1000
#define FALLBACK_COUNTED_MARGIN 2.0

enum { FEWEST_COUNTED_SAMPLES = 3 };

/* What only its record needs. */
struct wording {
	char *label;
	char *unit;
	double scale;
};

/* A counted sample is a number of loops, and has no length. */
static struct pace pace_on(const struct side *side, const char *test)
{
	const uint64_t samples = side->settings->samples;

	return side->target->guest.count != NULL
		       ? (struct pace){samples > 0 ? samples : FEWEST_COUNTED_SAMPLES, 0}
		       : pace_of(test, side->settings);
}

static struct wording take_description(struct side_test *test, struct record *answer)
{
	const char *const label = record_text(answer, "label");
	const uint64_t loops = record_whole(answer, "counted_loops");
	const double margin = record_real(answer, "counted_margin");

	test->own_slice_ns = greatest(record_whole(answer, "slice_ns"), NS_PER_MS);
	test->unsliced = record_find(answer, "unsliced") != NULL;
	test->one_process = record_find(answer, "one_process") != NULL;
	test->wakes_other_cpu = record_find(answer, "wakes_other_cpu") != NULL;
	test->takes_threads = record_find(answer, "threads") != NULL;
	test->is_latency = text_equal(record_text(answer, "unit"), LATENCY_UNIT);
	test->version = record_whole(answer, "version");
	test->counted_loops = loops > 0 ? loops : FALLBACK_COUNTED_LOOPS;
	/* A descriptor's margin has room for waiting and bulk copies, which are counted apart. */
	test->margin_percent = (margin > 0 ? margin : FALLBACK_COUNTED_MARGIN) / 2;
	return (struct wording){full_label(test->name, label[0] != '\0' ? label : test->name),
				text_copy(record_text(answer, "unit")),
				record_optional_real(answer, "scale")};
}

/* Another build of a peer may mean other work by one operation. */
static uint64_t peer_version(const struct side_test *test, bool in_threads)
{
	char *const path = peer_program(test->name, in_threads, &(struct error){0});
	uint64_t digest = path != NULL ? digest_of_file(path) : 0;

	free(path);
	digest_add_number(&digest, test->version);
	return digest % UINT32_MAX + 1;
}

static struct wording describe(struct side *side, struct side_test *test, uint64_t patience_ns)
{
	struct writer *const request = &side->link->requests;
	struct wording wording = {0};
	struct record answer;

	writer_begin(request, "describe");
	writer_text(request, "test", test->agent_name);
	writer_whole(request, "timeout_ns", patience_ns);
	if (test->beyond_index)
		writer_whole(request, "beyond_index", 1);
	writer_end(request);
	link_send(side->link, (test->beyond_index ? 3 : 2) * patience_ns);
	while (link_next(side->link, &answer)) {
		if (test->summary != NULL)
			continue;
		test->summary = text_copy(record_text(&answer, "text"));
		if (record_is(&answer, "description"))
			wording = take_description(test, &answer);
	}
	if (wording.label != NULL && test->is_command && side->settings->operations != NULL) {
		free(wording.label);
		free(wording.unit);
		wording =
			(struct wording){text_copy("Command: Operations"), text_copy("ops/s"), NAN};
	}
	if (wording.label != NULL && test->is_peer)
		test->version = peer_version(test, side->settings->threads);
	return wording;
}

static void write_test(struct side *side, struct side_test *test, const struct wording *wording)
{
	const bool names_mode = test->name != test->agent_name;
	struct writer *const file = &side->file;

	writer_begin(file, "test");
	writer_text(file, "name", test->agent_name);
	writer_text(file, "mode", names_mode ? test->mode->name : NULL);
	writer_text(file, "suite", test->suite);
	writer_whole(file, "samples", test->pace.samples);
	writer_whole(file, "sample_ns", test->pace.sample_ns);
	if (wording->label != NULL) {
		const struct metric_row *const count =
			test->mode != NULL ? &METRIC_TABLE[test->mode->metric] : NULL;
		char *label = text_copy(wording->label);

		if (count != NULL && count->margin_percent > 0)
			test->margin_percent = count->margin_percent;
		if (count != NULL && names_mode)
			join_onto(&label, ", ", test->mode->name);
		writer_whole(file, "version", test->version);
		writer_text(file, "unit", count != NULL ? count->name : wording->unit);
		writer_real(file, "scale", count != NULL ? NAN : wording->scale);
		writer_real(file, "margin", count != NULL ? test->margin_percent : NAN);
		writer_text(file, "text", label);
		free(label);
	}
	writer_end(file);
}

/* With --threads every mode has threads, so those that differ only in that would come twice. Only
 * tasks that wake each other give the scheduler a choice. */
static bool has_mode(const struct side *side, const struct side_test *test,
		     const struct count_mode *mode)
{
	return test->version != 0 && !(mode->in_threads && side->settings->threads) &&
	       (test->takes_threads || !(mode->in_threads || side->settings->threads)) &&
	       !(mode->is_unpinned && !test->wakes_other_cpu);
}

static void add_in_mode(struct side *side, size_t original, const struct count_mode *mode,
			const struct wording *wording)
{
	struct side_test test = side->tests[original];
	char *const name = text_format("%s" MODE_SEPARATOR "%s", test.name, mode->name);
	size_t count = side->catalog.count;

	*APPEND(side->catalog.entries, side->catalog.count) =
		(struct catalog_entry){name, .suite = text_copy(test.suite)};
	test.name = name;
	test.mode = mode;
	test.summary = text_copy(test.summary);
	test.named = false;
	write_test(side, &test, wording);
	*APPEND(side->tests, count) = test;
}

void describe_tests(struct side *side, uint64_t patience_ns)
{
	const struct run_kind *const kind = side->target->guest.count;
	const size_t originals = side->catalog.count;
	struct wording *const wordings = allocate(originals, sizeof *wordings);

	for (size_t i = 0; i < originals;) {
		const struct catalog_entry *const entry = &side->catalog.entries[i];
		struct side_test *const test = APPEND(side->tests, i);

		*test = (struct side_test){
			.name = entry->test,
			.agent_name = entry->test,
			.mode = kind != NULL ? kind->modes[0] : NULL,
			.suite = entry->suite,
			.named = entry->named,
			.beyond_index = !text_equal(entry->suite, INDEX_SUITE),
			.is_command = text_equal(entry->suite, COMMAND_TEST),
			.is_peer = text_equal(entry->suite, PEER_SUITE),
			.runs_whole = runs_whole(entry->suite),
			.pace = pace_on(side, entry->test),
			.own_slice_ns = FALLBACK_SLICE_NS,
			.counted_loops = FALLBACK_COUNTED_LOOPS,
		};
		wordings[i - 1] = describe(side, test, patience_ns);
		write_test(side, test, &wordings[i - 1]);
	}
	for (size_t mode = 1; kind != NULL && kind->modes[mode] != NULL; mode++)
		for (size_t i = 0; i < originals; i++)
			if (has_mode(side, &side->tests[i], kind->modes[mode]))
				add_in_mode(side, i, kind->modes[mode], &wordings[i]);
	for (size_t i = 0; i < originals; i++) {
		free(wordings[i].label);
		free(wordings[i].unit);
	}
	free(wordings);
}
