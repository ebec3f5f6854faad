#include "model/run/reader.h"

#include "base/text.h"
#include "model/derivations.h"

#include <stdlib.h>
#include <string.h>

static struct series lacking(const char *reason)
{
	return (struct series){.skipped = text_copy(reason)};
}

/* Of one loop, as one copy sees it. */
static double loop_cost(const struct series *series, size_t sample, uint64_t copies)
{
	return series->samples[sample].costs[series->metric] * (double)copies /
	       series->samples[sample].loops;
}

static double cpu_ns(const struct derivation *derivation, const struct sample *sample)
{
	return (double)(derivation->method == USER_TIME ? sample->user_ns : sample->system_ns) /
	       (double)sample->all_loops;
}

/* Sample by sample, so that intervals come from them as they do for a loop. */
static struct series derive_samples(const struct run *run, const struct section *section,
				    const struct derivation *derivation)
{
	const bool is_net = derivation->method == NET_SWITCH;
	const struct series *const gross =
		measured_series(run, derivation->inputs[0], section->copies);
	const struct series *const overhead =
		is_net ? measured_series(run, derivation->inputs[1], section->copies) : NULL;
	struct series series = {0};

	if (gross == NULL || (is_net && overhead == NULL))
		return lacking("");
	for (size_t i = 0; i < gross->sample_count && (!is_net || i < overhead->sample_count);
	     i++) {
		const struct sample *const sample = &gross->samples[i];
		const double cost =
			is_net ? net_switch_cost(derivation, loop_cost(gross, i, section->copies),
						 loop_cost(overhead, i, section->copies))
			       : cpu_ns(derivation, sample);

		/* Leaving out that sample alone would raise the mean. */
		if (cost <= 0) {
			free(series.samples);
			return lacking(is_net ? "in one sample, passing the token cost as much as "
						"the switch"
					      : "in one run it was too small for the kernel's "
						"accounting to see");
		}
		struct sample *const derived = APPEND(series.samples, series.sample_count);

		derived->costs[gross->metric] = sample->costs[gross->metric];
		derived->loops = (double)section->copies * sample->costs[gross->metric] / cost;
	}
	return series;
}

static struct series derive_level(const struct run *run, const struct section *section,
				  enum derivation_method method)
{
	const char *reason = "";
	const struct test *const point = curve_level(run, section, method, &reason);

	if (point == NULL)
		return lacking(reason);

	const struct series *const source = measured_series(run, point->name, section->copies);

	return (struct series){
		.samples = memcpy(allocate(source->sample_count, sizeof *source->samples),
				  source->samples, source->sample_count * sizeof *source->samples),
		.sample_count = source->sample_count,
		.source = point_in(point->name),
	};
}

static bool is_level(const struct derivation *derivation)
{
	return text_equal(derivation->inputs[0], CURVE_PROGRAM);
}

/* The test whose unit and pace the figure takes, or NULL if the run does not yield it. */
static const struct test *model_for(const struct run *run, const struct derivation *derivation)
{
	const struct test *model = NULL;
	size_t inputs = 0;

	for (size_t i = 0; i < run->test_count; i++) {
		if (run->tests[i].version == 0 || run->tests[i].mode != run->kind.modes[0] ||
		    !derivation_reads(derivation, run->tests[i].name))
			continue;
		inputs++;
		if (is_of_program(run->tests[i].name, derivation->inputs[0]))
			model = &run->tests[i];
	}
	if (run_test(run, derivation->name) != NULL)
		return NULL;
	/* The kernel divides CPU time by its ticks, which is no count. With --ops a loop is no run.
	 */
	if ((is_count(&run->kind) || run_fact(run, OPERATIONS_FACT) != NULL) &&
	    (derivation->method == USER_TIME || derivation->method == SYSTEM_TIME))
		return NULL;
	if (is_level(derivation))
		return inputs >= CURVE_FEWEST_POINTS && run->kind.has_real_cpu ? model : NULL;
	return inputs == (derivation->inputs[1] != NULL ? 2U : 1U) ? model : NULL;
}

static void derive(struct run *run, const struct derivation *derivation, struct test test)
{
	for (size_t i = 0; i < run->section_count; i++) {
		struct section *const section = &run->sections[i];
		struct series *const all = allocate(run->test_count + 1, sizeof *all);

		memcpy(all, section->series, run->test_count * sizeof *all);
		all[run->test_count] = is_level(derivation)
					       ? derive_level(run, section, derivation->method)
					       : derive_samples(run, section, derivation);
		all[run->test_count].metric = run->kind.metric;
		free(section->series);
		section->series = all;
	}
	test.name = text_copy(derivation->name);
	test.label = text_copy(derivation->label);
	test.unit = text_copy(test.unit);
	test.suite = text_copy(test.suite);
	test.derived = true;
	*APPEND(run->tests, run->test_count) = test;
}

void derive_figures(struct run *run)
{
	for (size_t i = 0; i < DERIVATION_COUNT; i++) {
		const struct test *const model = model_for(run, &DERIVATIONS[i]);

		if (model != NULL)
			derive(run, &DERIVATIONS[i], *model);
	}
}
