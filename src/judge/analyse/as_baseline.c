/* A run, kept as a baseline. */
#include "judge/analyse/report.h"

#include "base/files.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>

static bool can_be_baseline(const struct run *run, struct error *error)
{
	if (run->incomplete != NULL || run_has_failure(run))
		return FAIL(
			error,
			"%s: a run that is incomplete or has a failed test cannot be a baseline",
			run->path);
	if (run->kind.in_threads)
		return FAIL(error,
			    "%s: results of threads have no index, and cannot be a baseline (use "
			    "compare)",
			    run->path);
	return !is_count(&run->kind) ||
	       FAIL(error, "%s: %s have no index, and cannot be a baseline (use compare)",
		    run->path, run->kind.figures);
}

struct baseline *baseline_from_run(const struct run *run, const char *name, struct error *error)
{
	if (!can_be_baseline(run, error))
		return NULL;

	const struct section *section = &run->sections[0];
	struct baseline *const baseline = allocate(1, sizeof *baseline);

	for (size_t i = 1; i < run->section_count; i++)
		if (run->sections[i].copies < section->copies)
			section = &run->sections[i];
	baseline->name = text_copy(name);
	baseline->own_index = BASELINE_USUAL_INDEX;
	baseline->source = run->origin != NULL
				   ? text_format("the report at %s", run->origin->place)
				   : text_format("the kindex run %s", path_last_part(run->path));
	baseline->machine = text_format(
		"%s, %s %s, %" PRIu64 " %s%s%s", run_fact_or(run, "host", "unknown"),
		run_fact_or(run, "os", "unknown"), run_fact_or(run, "kernel", "unknown"),
		section->copies, copies_word(section->copies), run->kind.has_real_cpu ? "" : ", ",
		run->kind.has_real_cpu ? "" : run->kind.name);
	for (size_t i = 0; i < run->test_count; i++) {
		const double rate =
			test_figure(&run->tests[i], section->copies,
				    summarise(&section->series[i], section->copies).rate);

		if (section->series[i].sample_count == 0)
			continue;
		if (!baseline_figure_fits(rate))
			error_set(error, "%s: the rate of %s is outside a baseline's range",
				  run->path, run->tests[i].name);
		*APPEND(baseline->references, baseline->reference_count) = (struct reference){
			.test = text_copy(run->tests[i].name),
			.rate = rate,
			.unit = text_copy(run->tests[i].unit),
			.version = run->tests[i].version,
			.cycles = fmax(cycles_of(section, &section->series[i]).multiplies *
					       run_number(run, MULTIPLY_FACT),
				       0),
		};
	}
	if (baseline->reference_count == 0)
		error_set(error, "%s: every test was skipped, so it cannot be a baseline",
			  run->path);
	if (!error_is_set(error))
		return baseline;
	baseline_free(baseline);
	return NULL;
}
