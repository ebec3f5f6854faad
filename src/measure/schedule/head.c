#include "measure/schedule/internal.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "model/agent_protocol.h"
#include "model/run/run.h"
#include "model/suites.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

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
	else if (text_equal(name, "kernel_build_id") && side->build_id == NULL)
		side->build_id = text_copy(record_find(fact, "text"));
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
	if (side->target->guest.count != NULL && side->cpus < side->target->guest.cpus)
		link_fail_by_us(side->link,
				text_format("%s needs %" PRIu64
					    " CPUs, and this kernel started %" PRIu64
					    " (it needs CONFIG_SMP, CONFIG_HOTPLUG_CPU, "
					    "CONFIG_SYSFS, on x86 CONFIG_ACPI, "
					    "and a CONFIG_NR_CPUS that is no lower than --cpus)",
					    side->target->guest.count->option,
					    side->target->guest.cpus, side->cpus));
	if (!side->has_head)
		link_fail(side->link, text_copy("the agent did not describe its machine"));
	for (size_t i = 0; i < side->link->fact_count; i++)
		run_write_fact(&side->file, side->link->facts[i].name, side->link->facts[i].text);
	if (side->settings->threads)
		run_write_fact(&side->file, COPIES_FACT, COPIES_ARE_THREADS);
	if (side->settings->command != NULL)
		run_write_fact(&side->file, "command", side->settings->command);
	if (side->settings->command != NULL || side->settings->prepare != NULL)
		run_write_fact(&side->file, "prepare", side->settings->prepare);
	if (side->settings->operations != NULL)
		run_write_fact(&side->file, OPERATIONS_FACT, side->settings->operations);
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

void head_compose(struct side *side, uint64_t patience_ns, struct error *error)
{
	learn_machine(side, patience_ns, error);
	if (side->link->failure == NULL && catalog_knows(&side->catalog, SHELL_SUITE))
		learn_shell(side, patience_ns);
	if (side->link->failure == NULL && side->link->plugin != NULL)
		code_write_head(side);
	if (side->link->failure == NULL)
		describe_tests(side, patience_ns);
}
