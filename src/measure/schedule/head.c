#include "measure/schedule/internal.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "model/agent_protocol.h"
#include "model/run/run.h"
#include "model/suites.h"

#include <stdlib.h>
#include <time.h>

/* For a test whose program cannot describe itself. It will fail again, by name, when started. */
#define FALLBACK_SLICE_NS (10 * NS_PER_MS)

/* For a test that does not say how it is to be counted. */
#define FALLBACK_COUNTED_LOOPS 1000
#define FALLBACK_COUNTED_MARGIN 2.0

/* A counted sample is a number of loops, and has no length. */
static struct pace pace_on(const struct side *side, const char *test)
{
	const struct pace pace = pace_of(test, side->settings);

	return side->target->guest.count != NULL ? (struct pace){pace.samples, 0} : pace;
}

static bool is_sweep(const struct settings *settings)
{
	for (size_t i = 0; i < settings->copy_count_count; i++)
		if (settings->copy_counts[i].doubling)
			return true;
	return false;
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
	writer_whole(&side->file, "sample_ns",
		     side->target->guest.count != NULL ? 0 : asked_sample_ns(settings));
	writer_whole(&side->file, "slice_ns", settings->slice_ns);
	if (is_sweep(settings))
		writer_whole(&side->file, "sweep", 1);
	if (settings->boot_plan.id != 0) {
		writer_whole(&side->file, "experiment", settings->boot_plan.id);
		writer_whole(&side->file, "first_look", settings->boot_plan.first_look);
		writer_real(&side->file, "margin", settings->boot_plan.margin_percent);
	}
	if (settings->boot_plan.same_kernel)
		writer_whole(&side->file, "same_kernel", 1);
	writer_text(&side->file, "utc_offset", offset);
	writer_text(&side->file, "zone", zone);
	writer_text(&side->file, "label", side->label);
	writer_end(&side->file);
	writer_simple(&side->file, "target", "text", side->target->name);
}

static const char *or_unknown(const char *text)
{
	return text != NULL ? text : "unknown";
}

/* A boot loader may have fallen back, or the machine may have gone down once more. */
static void check_fact(struct side *side, const char *name, const char *text)
{
	if (side->first_boot != NULL && name != NULL && fact_names_kernel(name) &&
	    !text_equal(text, run_fact(side->first_boot, name)))
		link_fail(side->link,
			  text_format("it came up in another kernel than at its first boot: its %s "
				      "is \"%s\", and was \"%s\" (did the boot loader fall back?)",
				      name, or_unknown(text),
				      or_unknown(run_fact(side->first_boot, name))));
	if (text_equal(name, "boot_id") && text != NULL && side->link->boot_id != NULL &&
	    !text_equal(text, side->link->boot_id))
		link_fail(side->link, text_copy("it rebooted again before it could be measured"));
}

static void take_fact(struct side *side, struct record *fact)
{
	const char *const name = record_find(fact, "name");

	for (size_t i = 0; i < side->link->fact_count; i++)
		if (text_equal(name, side->link->facts[i].name))
			return;
	check_fact(side, name, record_find(fact, "text"));
	writer_copy(&side->file, fact);
	if (text_equal(name, "host") && side->host == NULL)
		side->host = text_copy(record_find(fact, "text"));
	else if (text_equal(name, "boot_id") && side->boot_id == NULL)
		side->boot_id = text_copy(record_find(fact, "text"));
	else if (text_equal(name, "cpus"))
		side->cpus = record_whole(fact, "number");
	else if (text_equal(name, TAINT_FACT) && record_find(fact, "number") != NULL)
		side->watch.taint = record_whole(fact, "number");
}

static void pick_tests(struct side *side, struct error *error)
{
	if (!catalog_select(&side->catalog, side->settings, error)) {
		link_fail_by_us(side->link, text_copy(error->text));
		return;
	}
	side->has_head = true;
	write_head(side);
}

static void learn_machine(struct side *side, uint64_t patience_ns, struct error *error)
{
	struct bytes config = {0};
	struct record answer;

	writer_simple(&side->link->requests, "catalog", NULL, NULL);
	writer_begin(&side->link->requests, "machine");
	writer_whole(&side->link->requests, "config", 1);
	/* A console also holds what a kernel said as it died. */
	if (side->link->console < 0)
		writer_whole(&side->link->requests, "log", 1);
	writer_end(&side->link->requests);
	link_send(side->link, patience_ns);
	while (link_next(side->link, &answer)) {
		if (record_is(&answer, "machine") && !side->has_head)
			pick_tests(side, error);
		if (record_is(&answer, "machine"))
			take_fact(side, &answer);
		else if (record_is(&answer, "entry") && !side->has_head)
			catalog_add(&side->catalog, &answer);
		else if (record_is(&answer, "log"))
			kernel_take_log(side, &answer);
		else if (record_is(&answer, "config") &&
			 !bytes_add_hex(&config, record_text(&answer, "hex")))
			answer.bad_key = "hex";
		if (answer.bad_key != NULL)
			link_fail(side->link,
				  text_format("the agent gave a bad %s", answer.bad_key));
	}
	side->cpus = greatest(side->cpus, 1);
	if (side->target->guest.count != NULL && side->cpus < side->target->guest.count->guest.cpus)
		link_fail_by_us(side->link,
				text_format("%s needs a second CPU, and this kernel started "
					    "none (it needs CONFIG_SMP, CONFIG_HOTPLUG_CPU "
					    "and CONFIG_SYSFS, and on x86 CONFIG_ACPI)",
					    side->target->guest.count->option));
	if (!side->has_head)
		link_fail(side->link, text_copy("the agent did not describe its machine"));
	for (size_t i = 0; i < side->link->fact_count; i++)
		run_write_fact(&side->file, side->link->facts[i].name, side->link->facts[i].text);
	if (side->settings->threads)
		run_write_fact(&side->file, COPIES_FACT, COPIES_ARE_THREADS);
	if (side->settings->command != NULL) {
		run_write_fact(&side->file, "command", side->settings->command);
		run_write_fact(&side->file, "prepare", side->settings->prepare);
	}
	kernel_write_head(side, &config);
	free(config.data);
}

static void learn_shell(struct side *side, uint64_t patience_ns)
{
	struct record answer;

	writer_simple(&side->link->requests, "shell", NULL, NULL);
	link_send(side->link, patience_ns);
	while (link_next(side->link, &answer))
		if (record_is(&answer, "machine"))
			take_fact(side, &answer);
}

static double counted_margin(const struct side *side, double own)
{
	const double usual = METRIC_TABLE[side->target->guest.count->metric].margin_percent;

	if (usual > 0)
		return usual;
	/* A descriptor's margin has room for waiting and bulk copies, which are counted apart. */
	return (own > 0 ? own : FALLBACK_COUNTED_MARGIN) / 2;
}

static void take_unit(struct side *side, struct side_test *test, struct record *description)
{
	if (side->target->guest.count == NULL) {
		writer_text(&side->file, "unit", record_text(description, "unit"));
		writer_real(&side->file, "scale", record_optional_real(description, "scale"));
		return;
	}

	const struct run_kind *const count = side->target->guest.count;
	const uint64_t loops = record_whole(description, "counted_loops");
	const double margin = record_real(description, "counted_margin");

	test->counted_loops =
		greatest((loops > 0 ? loops : FALLBACK_COUNTED_LOOPS) / count->loop_divisor, 1);
	writer_text(&side->file, "unit", kind_unit(count));
	writer_real(&side->file, "margin", counted_margin(side, margin));
}

static void write_label(struct side *side, const struct side_test *test, const char *label)
{
	char *const whole = full_label(test->name, label[0] != '\0' ? label : test->name);

	writer_text(&side->file, "text", whole);
	free(whole);
}

static void learn_test(struct side *side, struct side_test *test, uint64_t patience_ns)
{
	struct record answer;

	writer_begin(&side->link->requests, "describe");
	writer_text(&side->link->requests, "test", test->name);
	writer_whole(&side->link->requests, "timeout_ns", patience_ns);
	if (test->beyond_index)
		writer_whole(&side->link->requests, "beyond_index", 1);
	writer_end(&side->link->requests);
	link_send(side->link, (test->beyond_index ? 3 : 2) * patience_ns);
	writer_begin(&side->file, "test");
	writer_text(&side->file, "name", test->name);
	writer_text(&side->file, "suite", test->suite);
	writer_whole(&side->file, "samples", test->pace.samples);
	writer_whole(&side->file, "sample_ns", test->pace.sample_ns);
	while (link_next(side->link, &answer)) {
		if (test->summary != NULL)
			continue;
		test->summary = text_copy(record_text(&answer, "text"));
		if (!record_is(&answer, "description"))
			continue;
		test->own_slice_ns = greatest(record_whole(&answer, "slice_ns"), NS_PER_MS);
		test->unsliced = record_find(&answer, "unsliced") != NULL;
		test->one_process = record_find(&answer, "one_process") != NULL;
		test->wakes_other_cpu = record_find(&answer, "wakes_other_cpu") != NULL;
		test->takes_threads = record_find(&answer, "threads") != NULL;
		test->version = record_whole(&answer, "version");
		writer_whole(&side->file, "version", test->version);
		take_unit(side, test, &answer);
		write_label(side, test, record_text(&answer, "label"));
	}
	writer_end(&side->file);
}

static void learn_tests(struct side *side, uint64_t patience_ns)
{
	side->tests = allocate(side->catalog.count, sizeof *side->tests);
	for (size_t i = 0; i < side->catalog.count; i++) {
		const struct catalog_entry *const entry = &side->catalog.entries[i];

		side->tests[i] = (struct side_test){
			.name = entry->test,
			.suite = entry->suite,
			.named = entry->named,
			.beyond_index = !text_equal(entry->suite, INDEX_SUITE),
			.is_command = text_equal(entry->suite, COMMAND_TEST),
			.runs_whole = runs_whole(entry->suite),
			.pace = pace_on(side, entry->test),
			.own_slice_ns = FALLBACK_SLICE_NS,
			.counted_loops = FALLBACK_COUNTED_LOOPS,
		};
		learn_test(side, &side->tests[i], patience_ns);
	}
}

void head_compose(struct side *side, uint64_t patience_ns, struct error *error)
{
	learn_machine(side, patience_ns, error);
	if (side->link->failure == NULL && catalog_knows(&side->catalog, SHELL_SUITE))
		learn_shell(side, patience_ns);
	if (side->link->failure == NULL)
		learn_tests(side, patience_ns);
}
