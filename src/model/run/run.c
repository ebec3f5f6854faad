#include "model/run/run.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/text.h"
#include "model/derivations.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct fact *find_fact(const struct run *run, const char *name)
{
	for (size_t i = 0; i < run->fact_count; i++)
		if (text_equal(run->facts[i].name, name))
			return &run->facts[i];
	return NULL;
}

const char *run_fact(const struct run *run, const char *name)
{
	const struct fact *const fact = find_fact(run, name);

	return fact != NULL ? fact->text : NULL;
}

const char *run_fact_or(const struct run *run, const char *name, const char *otherwise)
{
	const char *const text = run_fact(run, name);

	return text != NULL ? text : otherwise;
}

double run_number(const struct run *run, const char *name)
{
	const struct fact *const fact = find_fact(run, name);

	return fact != NULL ? fact->number : NAN;
}

const struct test *run_test(const struct run *run, const char *name)
{
	for (size_t i = 0; i < run->test_count; i++)
		if (text_equal(run->tests[i].name, name))
			return &run->tests[i];
	return NULL;
}

const struct section *run_section(const struct run *run, uint64_t copies)
{
	for (size_t i = 0; i < run->section_count; i++)
		if (run->sections[i].copies == copies)
			return &run->sections[i];
	return NULL;
}

const struct series *run_series(const struct run *run, const char *test, uint64_t copies)
{
	const struct test *const found = run_test(run, test);
	const struct section *const section = run_section(run, copies);

	return found != NULL && section != NULL ? &section->series[found - run->tests] : NULL;
}

const struct series *measured_series(const struct run *run, const char *test, uint64_t copies)
{
	const struct series *const series = run_series(run, test, copies);

	return series != NULL && series->failure == NULL && series->sample_count > 0 ? series
										     : NULL;
}

double test_point_bytes(const struct test *test)
{
	char *suffix = NULL;

	if (strchr(test->name, '.') == NULL)
		return 0;

	const double number = (double)strtoul(point_in(test->name), &suffix, 10);

	return text_equal(suffix, "k")   ? ldexp(number, 10)
	       : text_equal(suffix, "m") ? ldexp(number, 20)
					 : 0;
}

/* Points come last, so that their order by size cannot contradict that by label. */
int test_order(const struct test *first, const struct test *second)
{
	const int order = strcmp(first->label, second->label);

	if (first->in_index_suite != second->in_index_suite)
		return first->in_index_suite ? -1 : 1;
	if (test_point_bytes(first) != test_point_bytes(second))
		return test_point_bytes(first) < test_point_bytes(second) ? -1 : 1;
	return order != 0 ? order : strcmp(first->name, second->name);
}

bool run_has_failure(const struct run *run)
{
	for (size_t i = 0; i < run->section_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			if (run->sections[i].series[j].failure != NULL)
				return true;
	return false;
}

static const char *const KERNEL_FACTS[] = {"kernel", "kernel_version", "kernel_build_id",
					   "boot_arguments"};

bool fact_names_kernel(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(KERNEL_FACTS); i++)
		if (text_equal(name, KERNEL_FACTS[i]))
			return true;
	return false;
}

/* The run files of early releases lack the kinds of core after a CPU's name. */
static bool adds_cores_to(const char *model, const char *older)
{
	return text_starts_with(model, older) && text_starts_with(model + strlen(older), " [");
}

/* gVisor gives "unknown" as the name of the CPU. */
bool fact_is_known(const char *value)
{
	return value != NULL && strcasecmp(value, "unknown") != 0;
}

bool facts_differ(const char *name, const char *left, const char *right)
{
	return fact_is_known(left) && fact_is_known(right) && !text_equal(left, right) &&
	       !(text_ends_with(name, "cpu_model") &&
		 (adds_cores_to(left, right) || adds_cores_to(right, left)));
}

uint64_t run_boot(const struct run *run)
{
	/* A guest boots afresh for each run, even if it has no id to show that. */
	const char *const id = run_fact_or(run, "boot_id", run_is_of_guest(run) ? run->path : NULL);
	uint64_t boot = 0;

	if (id != NULL)
		digest_add_text(&boot, id);
	return boot;
}

bool run_has_kernel_of(const struct run *run, const struct run *other)
{
	for (size_t i = 0; i < COUNT_OF(KERNEL_FACTS); i++)
		if (!text_equal(run_fact(run, KERNEL_FACTS[i]), run_fact(other, KERNEL_FACTS[i])))
			return false;
	return true;
}

bool run_has_names(const struct run *run)
{
	return run->has_calls &&
	       !text_starts_with(run_fact_or(run, SYMBOLS_FACT, NO_SYMBOLS), NO_SYMBOLS);
}

char *counting_method(const struct run *run)
{
	if (!is_count(&run->kind))
		return NULL;
	if (!run->has_calls)
		return text_copy("by the guest's clock");
	/* Only their names tell the functions that copy in bulk, or work in the background. */
	return text_format("by %s plugin%s, with %s",
			   run->format == RUN_PLUGIN_FORMAT ? "an earlier" : "the",
			   run_has_names(run) ? "" : " without symbols",
			   run_fact_or(run, SET_UP_FACT, "the timers and in no cgroup"));
}

bool run_is_of_guest(const struct run *run)
{
	return run_fact(run, "emulator") != NULL;
}

bool run_is_ours(const struct run *run)
{
	return run->origin == NULL || run->origin->is_ours;
}

static bool have_same_figures(const struct run *left, const struct run *right)
{
	for (size_t i = 0; i < left->section_count; i++) {
		for (size_t j = 0; j < left->test_count; j++) {
			const struct series *const first = measured_series(
				left, left->tests[j].name, left->sections[i].copies);
			const struct series *const second = measured_series(
				right, left->tests[j].name, left->sections[i].copies);

			if (first == NULL || second == NULL
				    ? first != second
				    : sample_speed(first, 0) != sample_speed(second, 0))
				return false;
		}
	}
	return left->section_count == right->section_count && left->test_count == right->test_count;
}

bool run_is_copy_of(const struct run *left, const struct run *right)
{
	if (!left->kind.has_samples || !right->kind.has_samples)
		return left->kind.has_samples == right->kind.has_samples &&
		       have_same_figures(left, right);
	return left->seed == right->seed && left->pair.side == right->pair.side &&
	       text_equal(run_fact(left, "node"), run_fact(right, "node")) &&
	       left->section_count > 0 && right->section_count > 0 &&
	       left->sections[0].first.at_ns == right->sections[0].first.at_ns &&
	       left->sections[0].first.time_ms == right->sections[0].first.time_ms;
}

const char *origin_tool(const struct origin *origin)
{
	return origin->tool != NULL ? origin->tool : "an unnamed version of BYTE or UnixBench";
}

const char *run_title(const struct run *run)
{
	return run->label != NULL ? run->label : path_last_part(run->path);
}

void run_drop_calls(struct run *run)
{
	for (size_t i = 0; i < run->section_count; i++)
		for (size_t j = 0; j < run->test_count; j++)
			call_tree_free(&run->sections[i].series[j].tree);
	code_free(&run->code);
}

void run_drop_config(struct run *run)
{
	words_free(&run->config);
	run->config = (struct words){0};
}

void run_drop_slices(struct run *run)
{
	for (size_t i = 0; i < run->section_count; i++) {
		for (size_t j = 0; j < run->test_count; j++) {
			struct series *const series = &run->sections[i].series[j];

			free(series->slices);
			series->slices = NULL;
			series->slice_count = 0;
		}
	}
}

static void origin_free(struct origin *origin)
{
	if (origin == NULL)
		return;
	free(origin->tool);
	baseline_free(origin->printed);
	free(origin->file);
	free(origin->place);
	notes_free(&origin->warnings);
	words_free(&origin->warning_texts);
	free(origin);
}

void run_free(struct run *run)
{
	if (run == NULL)
		return;
	run_drop_slices(run);
	run_drop_calls(run);
	run_drop_config(run);
	words_free(&run->early_splats);
	words_free(&run->splats);
	origin_free(run->origin);
	for (size_t i = 0; i < run->section_count; i++) {
		for (size_t j = 0; j < run->test_count; j++) {
			free(run->sections[i].series[j].samples);
			free(run->sections[i].series[j].chunks);
			free(run->sections[i].series[j].latencies);
			free(run->sections[i].series[j].irqs_off_in);
			free(run->sections[i].series[j].failure);
			free(run->sections[i].series[j].skipped);
		}
		free(run->sections[i].series);
	}
	for (size_t i = 0; i < run->fact_count; i++) {
		free(run->facts[i].name);
		free(run->facts[i].text);
	}
	for (size_t i = 0; i < run->test_count; i++) {
		free(run->tests[i].name);
		free(run->tests[i].label);
		free(run->tests[i].unit);
		free(run->tests[i].suite);
		free(run->tests[i].group);
	}
	baseline_free(run->baseline);
	free(run->sections);
	free(run->facts);
	free(run->tests);
	free(run->path);
	free(run->kindex);
	free(run->label);
	free(run->zone);
	free(run->method);
	free(run->command);
	free(run->target);
	free(run->incomplete);
	free(run);
}

double sample_speed(const struct series *series, size_t sample)
{
	return metric_speed(series->metric, series->samples[sample].loops,
			    series->samples[sample].costs[series->metric]);
}
