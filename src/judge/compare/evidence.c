#include "judge/compare/evidence.h"

#include "judge/compare/sightings.h"

#include <math.h>
#include <stdlib.h>

const struct run *partner_in(const struct run_set *set, const struct run *run)
{
	for (size_t i = 0; run->pairing.id != 0 && i < set->count; i++)
		if (set->runs[i]->pairing.id == run->pairing.id &&
		    set->runs[i]->pairing.side != run->pairing.side)
			return set->runs[i];
	return NULL;
}

struct finding finding_of(double old_rate, struct interval interval)
{
	return (struct finding){true, {exp(old_rate), exp(old_rate + interval.centre)}, interval};
}

void note_assumption(struct comparison *comparison, const char *units)
{
	if (comparison->counted)
		note(&comparison->notes,
		     (struct note){NOTE_FEW_COUNTED_BOOTS, .figures = {FEWEST_UNITS}});
	else
		note(&comparison->notes,
		     (struct note){NOTE_FEW_UNITS, .subject = units,
				   .figures = {FEWEST_UNITS, 100 * allowance_of(comparison)}});
}

double allowance_of(const struct comparison *comparison)
{
	return comparison->emulated ? EMULATED_ALLOWANCE : RUN_ALLOWANCE;
}

/* With no samples, nothing tells how far a figure may be off. */
static struct finding weigh_figures(const struct comparison *comparison,
				    const struct question *question)
{
	struct moments rates[SIDES] = {{0}};

	for (int side = OLD; side < SIDES; side++) {
		const struct sightings sightings = gather(&comparison->sides[side], question);

		for (size_t i = 0; i < sightings.count; i++)
			moments_add(&rates[side], log(sightings.items[i].summary.rate));
		free(sightings.items);
	}
	return finding_of(rates[OLD].mean,
			  (struct interval){rates[NEW].mean - rates[OLD].mean, NAN});
}

void weigh_evidence(struct comparison *comparison, const struct question *question,
		    struct finding findings[BASES])
{
	if (comparison->imported)
		findings[BASIS_RATE] = weigh_figures(comparison, question);
	else if (comparison->counted)
		findings[BASIS_RATE] = weigh_counts(comparison, question);
	else if (comparison->paired)
		findings[BASIS_RATE] = weigh_pairs(comparison, question);
	else if (comparison->host_count > 0)
		findings[BASIS_RATE] = weigh_hosts(comparison, question);
	else
		weigh_runs(comparison, question, findings);
}
