#include "judge/analyse/summary.h"

#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"
#include "model/known_tests.h"
#include "stats/moments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct summary summarise(const struct series *series, uint64_t copies)
{
	if (series->failure != NULL || series->sample_count == 0)
		return (struct summary){0, NAN, NAN, NAN, NAN, NAN, NAN};

	/* Logarithms relative to the first sample, so that equal samples give their rate exactly.
	 */
	const double first_rate = sample_speed(series, 0);
	struct moments logarithms = {0};
	double ns = 0;
	double all_loops = 0;
	double user_ns = 0;
	double system_ns = 0;

	for (size_t i = 0; i < series->sample_count; i++) {
		const struct sample *const sample = &series->samples[i];

		moments_add(&logarithms, log(sample_speed(series, i) / first_rate));
		ns += series->metric == METRIC_P50 ? (double)sample->ns
						   : sample->costs[METRIC_RATE];
		all_loops += (double)sample->all_loops;
		user_ns += (double)sample->user_ns;
		system_ns += (double)sample->system_ns;
	}

	const double rate = first_rate * exp(logarithms.mean);

	return (struct summary){
		.samples = series->sample_count,
		.rate = rate,
		.seconds = ns / (double)series->sample_count / (double)NS_PER_SECOND,
		.loop_ns = series->metric == METRIC_RATE
				   ? (double)copies * (double)NS_PER_SECOND / rate
				   : NAN,
		.user_ns = all_loops > 0 ? user_ns / all_loops : NAN,
		.system_ns = all_loops > 0 ? system_ns / all_loops : NAN,
		.spread = 100 * moments_deviation(&logarithms),
	};
}

double together_share(const struct series *series)
{
	return series->pairs > 0 ? (double)series->pairs_together / (double)series->pairs : NAN;
}

void note_waiting_in_counts(struct notes *notes, const struct run *run)
{
	/* The CPU time covers the lead-in too, whose loops may be cheaper. */
	static const double MOSTLY_BUSY = 0.8;
	struct note waiting = {.kind = NOTE_WAITING_IN_COUNTS};

	for (size_t i = 0; run->kind.had_clock_counts && !run->has_calls &&
			   run->section_count > 0 && i < run->test_count;
	     i++) {
		const struct summary summary = summarise(&run->sections[0].series[i], 1);
		const double busy_ns = summary.user_ns + summary.system_ns;

		if (busy_ns > 0 && busy_ns < MOSTLY_BUSY / summary.rate)
			note_list_test(&waiting, run->tests[i].name, 0);
	}
	if (waiting.test_count > 0)
		note(notes, waiting);
}

void note_on_counting(struct notes *notes, const struct run *run)
{
	const char *const lack = run_fact(run, NO_PLUGIN_FACT);

	if (lack != NULL)
		note(notes, (struct note){NOTE_NO_PLUGIN, .detail = lack});
	if (run->has_calls && !run_has_names(run))
		note(notes, (struct note){NOTE_NO_SYMBOLS,
					  .detail = run_fact_or(run, SYMBOLS_FACT, NO_SYMBOLS)});
}

/* A command chooses its own folder, but a guest has only one file system. will-it-scale always
 * takes /tmp. NULL if the test has no files that are known. */
static const char *fact_of_files(const struct run *run, const struct test *test)
{
	if (known_test_named(test->name).uses_files ||
	    (runs_whole(test->suite) && run_is_of_guest(run)))
		return FILE_SYSTEM_FACT;
	return is_of_program(test->name, "will-it-scale") ? TMP_SYSTEM_FACT : NULL;
}

struct note listing_of_files(const struct run *run, const char *fact)
{
	struct note files = {NOTE_FILE_SYSTEM, .detail = run_fact(run, fact)};

	for (size_t i = 0; i < run->test_count && files.detail != NULL; i++)
		if (text_equal(fact_of_files(run, &run->tests[i]), fact) &&
		    strstr(run->tests[i].name, MODE_SEPARATOR) == NULL)
			note_list_test(&files, run->tests[i].name, 0);
	return files;
}

struct note irqs_off_in(const struct run *run, const char *side)
{
	struct note longest = {NOTE_IRQS_OFF, .side = side};

	for (size_t i = 0; run->section_count > 0 && i < run->test_count; i++) {
		const struct series *const series = &run->sections[0].series[i];

		if ((double)series->irqs_off <= longest.figures[0])
			continue;
		longest.figures[0] = (double)series->irqs_off;
		longest.detail = series->irqs_off_in;
		longest.subject = run->tests[i].name;
	}
	return longest;
}

double percentile_ns(const struct series *series, enum metric metric)
{
	struct moments logarithms = {0};

	for (size_t i = 0; series->failure == NULL && i < series->sample_count; i++)
		if (series->samples[i].costs[metric] > 0)
			moments_add(&logarithms, log(series->samples[i].costs[metric] /
						     series->samples[i].loops));
	return logarithms.count > 0 ? exp(logarithms.mean) : NAN;
}

double longest_ns(const struct series *series)
{
	return series != NULL && series->latencies != NULL && series->sample_count > 0
		       ? (double)series->latencies[ALL_SAMPLES].max_ns
		       : NAN;
}

double steal_percent(const struct section *section)
{
	const double ticks = section->last.total_ticks - section->first.total_ticks;

	return ticks > 0 ? 100 * (section->last.steal_ticks - section->first.steal_ticks) / ticks
			 : NAN;
}

double neighbours_share(const struct run *run, const struct section *section)
{
	const struct state *const first = &section->first;
	const struct state *const last = &section->last;
	const double seconds = (double)(last->at_ns - first->at_ns) / (double)NS_PER_SECOND;
	const double cpus = run_number(run, "cpus_allowed");
	/* The other side of `ab` ran about as long as this one, and is no neighbour. */
	const double own_s = (last->own_s - first->own_s) * (run->pair.shares_machine ? 2 : 1);
	/* Each CPU's count can be off by a tick or two, which is a lot in a short run. */
	const double foreign_s = last->busy_s - first->busy_s - own_s - 0.02 * cpus;

	/* Our own time is known only once our processes have ended. */
	if (run->incomplete != NULL)
		return 0;
	return fmax(foreign_s / (seconds * cpus), 0);
}

double others_share(const struct run *run, const struct section *section)
{
	return neighbours_share(run, section) + fmax(steal_percent(section) / 100, 0);
}
