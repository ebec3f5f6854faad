/* How a run stands against the machine of today that is most like its own. */
#include "judge/analyse/report.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

/* The words that the run's machine and the baseline's description have in common. */
static size_t likeness(const struct run *run, const struct baseline *peer)
{
	static const char *const FACTS[] = {"cpu_model", "architecture", "hypervisor", "os"};
	static const char SEPARATORS[] = " ,()[]";
	struct words described =
		words_between(peer->machine != NULL ? peer->machine : "", SEPARATORS);
	size_t shared = 0;

	for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
		struct words own = words_between(run_fact_or(run, FACTS[i], ""), SEPARATORS);

		for (size_t word = 0; word < own.count; word++)
			shared += words_have(&described, own.list[word]);
		words_free(&own);
	}
	words_free(&described);
	return shared;
}

static bool stand_against(const struct report *report, const struct table *table,
			  struct nearest *nearest, struct error *error)
{
	enum { RATES, PER_GHZ, SETS };
	struct index_set sets[SETS] = {{0}};

	for (size_t i = 0; i < report->run->test_count; i++) {
		const struct result *const result = &table->results[i];
		const struct reference *const reference =
			fitting_reference(nearest->peer, result->test);

		if (reference == NULL || !result_is_measured(result))
			continue;
		index_add(&sets[RATES], result->test, result->summary.rate, reference);
		if (reference->cycles > 0 && !isnan(result->per_ghz.figure))
			index_add(&sets[PER_GHZ], result->test, result->per_ghz.figure,
				  &(struct reference){
					  .rate = test_figure(result->test, 1,
							      (double)NS_PER_SECOND /
								      reference->cycles)});
	}

	const bool worked = sets[RATES].count > 0 && index_work_out(sets, SETS, 100, error);

	nearest->tests = sets[RATES].count;
	nearest->score_percent = sets[RATES].totals.score;
	nearest->per_ghz_percent =
		sets[PER_GHZ].count == sets[RATES].count ? sets[PER_GHZ].totals.score : NAN;
	free(sets[RATES].items);
	free(sets[PER_GHZ].items);
	return worked;
}

bool report_add_nearest(struct report *report, struct yardsticks yardsticks, struct error *error)
{
	const struct run *const run = report->run;
	const struct table *const table = report_table(report, 1);
	struct nearest nearest = {0};

	if (table == NULL || !run->kind.has_real_cpu || !run->kind.has_samples)
		return true;
	for (size_t i = 0; i < yardsticks.peer_count; i++)
		if (i == 0 || likeness(run, yardsticks.peers[i]) > likeness(run, nearest.peer))
			nearest.peer = yardsticks.peers[i];
	if (nearest.peer != NULL && stand_against(report, table, &nearest, error))
		report->nearest = nearest;
	return !error_is_set(error);
}
