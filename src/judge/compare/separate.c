/* Runs that were measured apart from each other. */
#include "base/base.h"
#include "base/number.h"
#include "judge/compare/internal.h"

#include <math.h>
#include <stdlib.h>

/* A test's margin for counts is this many times what its boots should differ by. */
static const double MARGIN_OVER_SPREAD = 5;

static void note_basis(struct comparison *comparison, const char *test,
		       const struct evidence *evidence)
{
	const struct observations *const cycles = evidence->sides[BASIS_CYCLES];
	const struct observations *const rates = evidence->sides[BASIS_RATE];
	const size_t used = cycles[OLD].count + cycles[NEW].count;
	const size_t all = rates[OLD].count + rates[NEW].count;

	if (evidence->lack != NOTE_NONE)
		note(&comparison->notes, (struct note){evidence->lack, .subject = test});
	else if (used > 0 && used < all)
		note(&comparison->notes, (struct note){NOTE_QUIET_RUNS_ONLY, .subject = test,
						       .figures = {(double)used, (double)all}});
	if (evidence->lack == NOTE_NONE && evidence->mixes_probes)
		note(&comparison->notes, (struct note){.kind = NOTE_COARSE_CYCLES});
}

static struct evidence evidence_against(const struct comparison *comparison, struct run_set new,
					const struct row_query *query)
{
	struct evidence evidence = evidence_of(
		comparison, (const struct run_set[SIDES]){comparison->sides[OLD], new}, query);

	if (is_count(&comparison->kind))
		evidence.methods[BASIS_RATE].allowance =
			evidence.methods[BASIS_WEIGHTED].allowance =
				query->test->margin_percent / 100 / MARGIN_OVER_SPREAD;
	return evidence;
}

static struct change change_in(const struct comparison *comparison, struct run **runs, size_t count,
			       const struct row_query *query)
{
	struct evidence evidence =
		evidence_against(comparison, (struct run_set){runs, .count = count}, query);
	struct change change = {.margin_percent = query->margin_percent};

	for (int basis = 0; basis < BASES; basis++)
		change.estimates[basis] =
			contrast_of(evidence.sides[basis], &evidence.methods[basis]).estimate;
	evidence_free(&evidence);
	decide(&change);
	return change;
}

/* A run that is slower by itself casts no doubt on the others, even if it lost on another basis.
 * So such runs are taken away, the worst first, until the rest are slower too. */
static void heed_each_run(struct comparison *comparison, const struct row_query *query,
			  struct change *change)
{
	const struct run_set *const new = &comparison->sides[NEW];
	struct run **const runs = allocate(new->count, sizeof(struct run *));
	double *const losses = allocate(new->count, sizeof *losses);

	for (size_t i = 0; i < new->count; i++) {
		const struct change alone = change_in(comparison, &new->runs[i], 1, query);
		const double loss = alone.verdict == VERDICT_SLOWER ? change_loss(&alone) : 0;
		size_t place = i;

		for (; place > 0 && losses[place - 1] > loss; place--) {
			losses[place] = losses[place - 1];
			runs[place] = runs[place - 1];
		}
		losses[place] = loss;
		runs[place] = new->runs[i];
	}
	for (size_t left = new->count - 1; left > 0 && losses[left] > 0; left--) {
		const struct change rest = change_in(comparison, runs, left, query);

		if (rest.verdict != VERDICT_SLOWER)
			continue;
		change->estimates[rest.basis] = rest.estimate;
		note(&comparison->notes,
		     (struct note){NOTE_MILDEST_RUNS, .subject = change->test,
				   .copies = change->copies,
				   .figures = {(double)left, (double)new->count}});
		break;
	}
	free(runs);
	free(losses);
}

void estimate_by_runs(struct comparison *comparison, const struct row_query *query,
		      struct change *change)
{
	struct evidence evidence = evidence_against(comparison, comparison->sides[NEW], query);
	bool has_fallen = false;

	for (int basis = 0; basis < BASES; basis++) {
		const struct contrast contrast =
			contrast_of(evidence.sides[basis], &evidence.methods[basis]);

		change->estimates[basis] = contrast.estimate;
		has_fallen |= -change_on(change, basis) > query->margin_percent;
		if (contrast.assumed)
			note_assumption(comparison, comparison->across_boots ? "boots" : "runs");
		if (basis == BASIS_RATE)
			note_conditions(comparison, &contrast, change);
	}
	note_basis(comparison, query->test->name, &evidence);
	evidence_free(&evidence);

	struct change whole = *change;

	decide(&whole);
	if (has_fallen && whole.verdict != VERDICT_SLOWER && comparison->sides[NEW].count > 1)
		heed_each_run(comparison, query, change);
}

/* Where the number of boots was not fixed, each look at them spends a share of the error rate. */
void estimate_by_reboots(struct comparison *comparison, const struct row_query *query,
			 struct change *change)
{
	const struct run_set *const sides = comparison->sides;
	struct row_query look = *query;
	uint64_t first_look = 0;

	for (size_t i = 0; i < sides[OLD].count; i++)
		first_look = greatest(first_look, sides[OLD].runs[i]->boot_plan.first_look);
	if (first_look > 0)
		look.alpha *= look_share(greatest(sides[OLD].count, sides[NEW].count), first_look);
	estimate_by_runs(comparison, &look, change);
}

/* With no samples, nothing tells how far a figure may be off. */
void estimate_by_figures(struct comparison *comparison, const struct row_query *query,
			 struct change *change)
{
	struct evidence evidence = evidence_of(comparison, comparison->sides, query);
	struct moments rates[SIDES] = {{0}};

	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < evidence.sides[BASIS_RATE][side].count; i++)
			moments_add(&rates[side], evidence.sides[BASIS_RATE][side].items[i].value);
	change->estimates[BASIS_RATE] = estimate_of(
		rates[OLD].mean, (struct interval){rates[NEW].mean - rates[OLD].mean, NAN, NAN});
	evidence_free(&evidence);
}
