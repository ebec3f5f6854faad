#include "judge/compare/internal.h"

#include "base/number.h"

#include <math.h>

/* A guest boots afresh for each pair. Of two machines, the one that booted less often counts. */
static int booting_side(const struct run_set sides[SIDES])
{
	for (int side = NEW; side >= OLD; side--)
		if (run_is_of_guest(sides[side].runs[0]))
			return side;
	return set_boot_count(&sides[NEW]) < set_boot_count(&sides[OLD]) ? NEW : OLD;
}

/* With `booting` as SIDES, the unit is the pair of samples. Otherwise it is that side's boot. */
static void add_pair(struct evidence *evidence, const struct reading *const halves[SIDES],
		     int booting)
{
	struct moments differences = {0};

	for (size_t i = 0; i < least(halves[OLD]->sample_count, halves[NEW]->sample_count); i++) {
		const double difference = halves[NEW]->samples[i] - halves[OLD]->samples[i];

		if (isnan(difference))
			continue;
		moments_add(&differences, difference);
		moments_add(&evidence->old_speeds, halves[OLD]->shown);
		if (booting == SIDES)
			evidence_add(evidence, NEW,
				     (struct observation){evidence->sides[NEW].count, difference,
							  .usual = {NAN, NAN}, .allowance = NAN});
	}
	if (booting != SIDES && differences.count > 0)
		evidence_add(evidence, NEW,
			     (struct observation){
				     halves[booting]->boot, differences.mean,
				     variance_of_mean(&differences).value,
				     variance_of_mean(&differences),
				     hypot(halves[OLD]->allowance, halves[NEW]->allowance)});
	/* Both sides meet the same neighbours, but each may set the clock itself. */
	for (int side = OLD; side < SIDES; side++)
		moments_add(&evidence->biases[side][BIAS_CLOCK], halves[side]->biases[BIAS_CLOCK]);
}

static void judge_pairs(const struct comparison *comparison, int booting, double alpha,
			struct change *change)
{
	struct evidence all[METRICS] = {0};
	double share = 1;

	for (size_t i = 0; i < comparison->sides[OLD].count; i++) {
		struct run *old = comparison->sides[OLD].runs[i];
		struct run *new = partner_in(&comparison->sides[NEW], old);
		struct readings readings[SIDES];

		read_sides((const struct run_set[SIDES]){{&old, .count = 1}, {&new, .count = 1}},
			   change, readings);
		for (size_t j = 0; j < readings[OLD].count; j++) {
			const struct reading *const halves[SIDES] = {
				&readings[OLD].items[j],
				readings_find(&readings[NEW], readings[OLD].items[j].metric)};

			if (halves[NEW] == NULL)
				continue;
			add_pair(&all[halves[OLD]->metric], halves, booting);
			/* Guests are not looked at before their last boot. */
			if (!comparison->guests)
				share = fmin(share,
					     look_share(least(halves[OLD]->sample_count,
							      halves[NEW]->sample_count),
							run_test(old, change->test)->samples));
		}
		readings_free(&readings[OLD]);
		readings_free(&readings[NEW]);
	}
	evidence_judge(all, alpha * share, change);
}

/* One kernel serves both sides, so whatever its boot did to the figures cancels. */
void judge_by_samples(struct comparison *comparison, double alpha, struct change *change)
{
	judge_pairs(comparison, SIDES, alpha, change);
}

/* Each side has a boot of its own, and more samples cannot average that out. */
void judge_by_boots(struct comparison *comparison, double alpha, struct change *change)
{
	judge_pairs(comparison, booting_side(comparison->sides), alpha, change);
}
