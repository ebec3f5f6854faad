#include "judge/compare/internal.h"

#include <math.h>

/* Enough to move context1 by tens of percent. */
static const double NOTABLE_PLACEMENT_GAP = 0.1;

/* Means over the runs of a side; NAN where none tells. */
struct conditions {
	double together; /* see together_share */
	double probe;    /* the logarithm of its time */
	double others;
};

static double mean_or_nan(const struct moments *values)
{
	return values->count > 0 ? values->mean : NAN;
}

static struct conditions conditions_of(const struct run_set *side, const struct change *change)
{
	struct moments together = {0};
	struct moments probes = {0};
	struct moments others = {0};

	for (size_t i = 0; i < side->count; i++) {
		const struct section *const section = run_section(side->runs[i], change->copies);
		const struct series *const series =
			measured_series(side->runs[i], change->test, change->copies);

		if (series == NULL)
			continue;
		if (!isnan(together_share(series)))
			moments_add(&together, together_share(series));
		if (section->wide_probe.count > 0)
			moments_add(&probes, log(section->wide_probe.mean));
		moments_add(&others, others_share(side->runs[i], section));
	}
	return (struct conditions){mean_or_nan(&together), mean_or_nan(&probes),
				   mean_or_nan(&others)};
}

static const struct note *cause_of_fall(const struct change *change, struct conditions old,
					struct conditions new)
{
	static const struct note PLACEMENT = {.kind = NOTE_CAUSE_PLACEMENT};
	static const struct note OTHERS = {.kind = NOTE_CAUSE_OTHERS};
	static const struct note PROBES = {.kind = NOTE_CAUSE_PROBES};
	static const struct note UNSEEN = {.kind = NOTE_CAUSE_UNSEEN};
	static const struct note UNKNOWN = {.kind = NOTE_CAUSE_UNKNOWN};

	if (fabs(new.together - old.together) > NOTABLE_PLACEMENT_GAP)
		return &PLACEMENT;
	if (new.others > old.others + OTHERS_TOLERANCE)
		return &OTHERS;
	if (new.probe > old.probe + QUIET_TOLERANCE)
		return &PROBES;
	return change_on(change, METRIC_CYCLES) > change_on(change, METRIC_RATE) / 2 ? &UNSEEN
										     : &UNKNOWN;
}

void note_conditions(struct comparison *comparison, const struct change *change)
{
	const uint64_t copies = change->copies;
	const struct conditions old = conditions_of(&comparison->sides[OLD], change);
	const struct conditions new = conditions_of(&comparison->sides[NEW], change);
	const double gap = new.probe - old.probe;
	const double fall = -change_on(change, METRIC_RATE);
	const bool has_biases =
		change->estimates[METRIC_RATE].known && !comparison->pairing->is_paired;

	if (fabs(new.together - old.together) > NOTABLE_PLACEMENT_GAP)
		note(&comparison->notes,
		     (struct note){NOTE_PLACEMENT, .subject = change->test, .copies = copies,
				   .figures = {100 * old.together, 100 * new.together}});
	if (has_biases && fabs(gap) > QUIET_TOLERANCE && !have_other_cpus(comparison->sides))
		note(&comparison->notes,
		     (struct note){NOTE_SLOWER_PROBES, .side = side_name(gap > 0 ? NEW : OLD),
				   .copies = copies, .figures = {as_percent(fabs(gap))}});
	if (has_biases && fmax(old.others, new.others) > OTHERS_TOLERANCE)
		note(&comparison->notes,
		     (struct note){NOTE_OTHERS_ON_SIDES, .copies = copies,
				   .figures = {100 * old.others, 100 * new.others}});
	if (change->verdict == VERDICT_INCONCLUSIVE && fall > NOTABLE_LOSS_PERCENT)
		note(&comparison->warnings,
		     (struct note){NOTE_RATE_FELL, .subject = change->test, .copies = copies,
				   .figures = {fall}, .cause = cause_of_fall(change, old, new)});
	else if (change->contested)
		note(&comparison->notes,
		     (struct note){NOTE_CONTESTED, .subject = change->test,
				   .detail = METRIC_TABLE[change->basis].words, .copies = copies,
				   .figures = {-change_low(change)}});
}
