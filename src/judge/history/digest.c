#include "judge/history/history.h"

#include "base/number.h"
#include "base/text.h"
#include "judge/analyse/report.h"
#include "model/derivations.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const MACHINE_FACTS[MACHINE_FACT_COUNT] = {
	"cpu_model", "host_cpu_model", "architecture", "cpus",    "hypervisor",
	"governor",  "clocksource",    "libc",         "compiler"};

/* Another program, a wrapper or an emulator would put steps where the kernel did not change. */
static char *variant_of(const struct run *run)
{
	const bool is_wrapped = run->target != NULL && (text_starts_with(run->target, "wrap:") ||
							text_starts_with(run->target, "switch:"));
	const char *const cause = run->origin != NULL       ? origin_tool(run->origin)
				  : !run->kind.has_real_cpu ? run->kind.name
				  : is_wrapped              ? run->target
							    : NULL;
	char *variant = cause != NULL ? text_format(" (%s)", cause) : text_copy("");

	if (run->kind.in_threads)
		join_onto(&variant, " ", "(threads)");
	return variant;
}

static char *address_of(const struct run *run)
{
	if (run->target == NULL || !text_starts_with(run->target, "ssh:") ||
	    run_fact(run, "node") != NULL)
		return NULL;

	const char *const user_end = strrchr(run->target, '@');

	return user_end != NULL ? text_format("ssh:%s", user_end + 1) : text_copy(run->target);
}

static char *command_of(const struct run *run, const struct test *test)
{
	return text_starts_with(test->name, COMMAND_TEST) ? text_copy(run_fact(run, "command"))
							  : NULL;
}

/* Digits beyond those of a run file are the arithmetic's own, and must not part equal figures. */
static double to_recorded_digits(double figure)
{
	char digits[32];

	snprintf(digits, sizeof digits, "%.15g", figure);
	return strtod(digits, NULL);
}

/* A line of its own, since it moves apart from p50. */
static void add_tail(struct digest *digest)
{
	struct digest_figure *const median = &digest->figures[digest->figure_count - 1];
	const struct reading *const reading = readings_find(&median->readings, METRIC_P99);

	if (reading == NULL)
		return;

	struct digest_figure tail = {.test = text_format("%s p99", median->test),
				     .unit = text_copy("ns"),
				     .version = median->version,
				     .copies = median->copies,
				     .figure = to_recorded_digits(exp(-reading->value)),
				     .multiplies = NAN};

	*APPEND(tail.readings.items, tail.readings.count) = *reading;
	*APPEND(digest->figures, digest->figure_count) = tail;
}

/* Gives the sum of the figures' logarithms. */
static double add_figures(struct digest *digest, const struct run *run,
			  const struct section *section, const struct baseline *baseline)
{
	double sum = 0;

	for (size_t i = 0; i < run->test_count; i++) {
		const struct test *const test = &run->tests[i];
		const struct series *const series = &section->series[i];
		const double figure =
			test_figure(test, section->copies, summarise(series, section->copies).rate);

		if (series->is_of_other_mode)
			continue;
		if (series->failure != NULL || (series->skipped != NULL && !test->derived))
			*APPEND(digest->failures, digest->failure_count) = (struct digest_failure){
				text_copy(test->name), section->copies,
				text_copy(series->failure != NULL ? series->failure
								  : series->skipped),
				.is_skip = series->failure == NULL};
		/* A count with a floor may be zero, which has no logarithm. */
		if (isnan(figure) || METRIC_TABLE[series->metric].floor > 0)
			continue;

		const struct reference *const reference =
			test->group == NULL && section->copies == 1 && !unit_is_cost(test->unit)
				? fitting_reference(baseline, test)
				: NULL;

		sum += log(figure);
		*APPEND(digest->figures, digest->figure_count) = (struct digest_figure){
			.test = text_copy(test->name),
			.unit = text_copy(test->unit),
			.command = command_of(run, test),
			.version = test->version,
			.method = text_copy(run->method),
			.copies = section->copies,
			.figure = to_recorded_digits(figure),
			.rounding = series->stated.rounding,
			.multiplies = to_recorded_digits(cycles_of(section, series).multiplies),
			.reference = reference != NULL ? reference->rate : 0,
			.at_one_cycle = test_figure(test, 1, (double)NS_PER_SECOND),
		};

		struct readings *const readings =
			&digest->figures[digest->figure_count - 1].readings;

		readings_add(readings, run, test->name, section->copies);
		readings_drop_samples(readings);
		add_tail(digest);
	}
	return sum;
}

bool digest_of(const struct run *run, const struct baseline *baseline, struct digest *digest,
	       struct error *error)
{
	double checksum = 0;

	*digest = (struct digest){0};
	if (METRIC_TABLE[run->kind.metric].floor > 0)
		return FAIL(error,
			    "%s: a history cannot follow %s, which may be none at all (the command "
			    "'series' can)",
			    run->path, run->kind.figures);
	for (size_t i = 0; i < run->section_count; i++)
		checksum += add_figures(digest, run, &run->sections[i], baseline);
	if (run->section_count == 0 || (digest->figure_count == 0 && !run_has_failure(run))) {
		digest_free(digest);
		return FAIL(error, "%s: it has no result", run->path);
	}
	if (run->incomplete != NULL)
		*APPEND(digest->failures, digest->failure_count) =
			(struct digest_failure){.reason = text_copy(run->incomplete)};
	for (size_t i = 0; i < MACHINE_FACT_COUNT; i++)
		digest->machine[i] = text_copy(run_fact(run, MACHINE_FACTS[i]));
	for (size_t i = 0; i < run->early_splats.count; i++)
		words_add(&digest->early_splats, run->early_splats.list[i]);

	const struct section *const first = &run->sections[0];

	digest->path = text_copy(run->path);
	digest->variant = variant_of(run);
	digest->host =
		text_format("%s%s", run_fact_or(run, "node", run_fact_or(run, "host", "unknown")),
			    digest->variant);
	digest->cpus = run_number(run, "cpus");
	digest->address = address_of(run);
	digest->multiply_cycles = run_number(run, MULTIPLY_FACT);
	digest->kernel = text_copy(run_fact_or(run, "kernel", "unknown"));
	digest->build = text_copy(run_fact_or(run, "kernel_version", ""));
	digest->label = text_copy(run->label);
	digest->identity = text_format("%" PRIu64 " %" PRIu64 " %.17g", run->seed,
				       first->first.at_ns, checksum);
	digest->undated = first->undated;
	digest->time_ms = first->first.time_ms;
	digest->utc_offset_s = run->utc_offset_s;
	return true;
}

void digest_free(struct digest *digest)
{
	char *const texts[] = {digest->path,  digest->host,  digest->address,  digest->kernel,
			       digest->build, digest->label, digest->identity, digest->variant};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	for (size_t i = 0; i < digest->figure_count; i++) {
		free(digest->figures[i].test);
		free(digest->figures[i].unit);
		free(digest->figures[i].method);
		free(digest->figures[i].command);
		readings_free(&digest->figures[i].readings);
	}
	for (size_t i = 0; i < digest->failure_count; i++) {
		free(digest->failures[i].test);
		free(digest->failures[i].reason);
	}
	for (size_t i = 0; i < MACHINE_FACT_COUNT; i++)
		free(digest->machine[i]);
	words_free(&digest->early_splats);
	free(digest->figures);
	free(digest->failures);
}
