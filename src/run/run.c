#include "run/run.h"

#include "base/files.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

int test_order(const struct test *first, const struct test *second)
{
	const int order = strcmp(first->label, second->label);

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

bool run_is_of_guest(const struct run *run)
{
	return run_fact(run, "emulator") != NULL;
}

const char *timing_name(enum timing timing)
{
	static const char *const NAMES[TIMINGS] = {"native", "emulated", "counted"};

	return NAMES[timing];
}

double run_figure(const struct run *run, double rate)
{
	return run->timing == TIMING_COUNTED ? (double)NS_PER_SECOND / rate : rate;
}

const char *run_title(const struct run *run)
{
	return run->label != NULL ? run->label : path_last_part(run->path);
}

void run_free(struct run *run)
{
	if (run == NULL)
		return;
	for (size_t i = 0; i < run->section_count; i++) {
		for (size_t j = 0; j < run->test_count; j++) {
			free(run->sections[i].series[j].samples);
			free(run->sections[i].series[j].probed);
			free(run->sections[i].series[j].failure);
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
	}
	baseline_free(run->baseline);
	free(run->sections);
	free(run->facts);
	free(run->tests);
	free(run->path);
	free(run->kindex);
	free(run->label);
	free(run->zone);
	free(run->command);
	free(run->target);
	free(run->incomplete);
	free(run);
}
