/* Which of the runs that were given are judged. */
#include "judge/compare/internal.h"

#include "base/text.h"

struct run *partner_in(const struct run_set *set, const struct run *run)
{
	for (size_t i = 0; run->pair.id != 0 && i < set->count; i++)
		if (set->runs[i]->pair.id == run->pair.id &&
		    set->runs[i]->pair.side != run->pair.side)
			return set->runs[i];
	return NULL;
}

bool are_paired(const struct run_set sides[SIDES])
{
	for (size_t i = 0; i < sides[OLD].count; i++)
		if (partner_in(&sides[NEW], sides[OLD].runs[i]) == NULL ||
		    partner_in(&sides[OLD], sides[OLD].runs[i]) != NULL)
			return false;
	return sides[OLD].count == sides[NEW].count;
}

typedef bool run_filter(const struct run_set sides[SIDES], int side, const struct run *run);

static size_t count_of(const struct run_set sides[SIDES], int side, run_filter *wanted)
{
	size_t count = 0;

	for (size_t i = 0; i < sides[side].count; i++)
		count += wanted(sides, side, sides[side].runs[i]);
	return count;
}

static bool has_samples(const struct run_set sides[SIDES], int side, const struct run *run)
{
	(void)sides;
	(void)side;
	return run->kind.has_samples;
}

static bool has_partner(const struct run_set sides[SIDES], int side, const struct run *run)
{
	return partner_in(&sides[side == OLD ? NEW : OLD], run) != NULL &&
	       partner_in(&sides[side], run) == NULL;
}

static void keep_only(struct comparison *comparison, int side, run_filter *wanted,
		      enum note_kind warning)
{
	struct run_set *const set = &comparison->sides[side];
	size_t kept = 0;

	for (size_t i = 0; i < set->count; i++) {
		struct run *const run = set->runs[i];

		if (wanted(comparison->sides, side, run))
			set->runs[kept++] = run;
		else
			note(&comparison->warnings, (struct note){warning, .subject = run->path});
	}
	set->count = kept;
}

static void keep_pairs(struct comparison *comparison)
{
	const struct run_set *const sides = comparison->sides;
	const size_t pairs = count_of(sides, OLD, has_partner);

	if (pairs == 0 || are_paired(sides))
		return;
	/* Where as many runs are not paired, the pairs do not speak for them. */
	if (sides[OLD].count + sides[NEW].count >= 2 * pairs * SIDES) {
		note(&comparison->warnings, (struct note){.kind = NOTE_PAIRING_LOST});
		return;
	}
	for (int side = OLD; side < SIDES; side++)
		keep_only(comparison, side, has_partner, NOTE_UNPAIRED_ASIDE);
}

/* Even a run that is set aside has failed. */
static void look_for_failures(struct comparison *comparison, const struct run_set *set, int side)
{
	if (set->lost_boot > 0)
		note(&comparison->warnings,
		     (struct note){NOTE_LOST_BOOT, .figures = {(double)set->lost_boot}});
	for (size_t i = 0; i < set->failures.count; i++)
		note(&comparison->warnings,
		     (struct note){NOTE_LEFT_NO_RUN, .detail = set->failures.list[i],
				   .side = side_name(side)});
	for (size_t i = 0; i < set->count; i++) {
		const struct run *const run = set->runs[i];

		if ((run->incomplete != NULL && run->splats.count == 0) || run_has_failure(run))
			note(&comparison->warnings,
			     (struct note){run->incomplete != NULL ? NOTE_RUN_INCOMPLETE
								   : NOTE_RUN_FAILED,
					   .subject = run->path});
	}
}

static const struct run *copy_among(const struct run_set *set, const struct run *run)
{
	for (size_t i = 0; i < set->count; i++)
		if (text_equal(set->runs[i]->path, run->path) ||
		    (run->kind.has_samples && run_is_copy_of(set->runs[i], run) &&
		     run_has_kernel_of(set->runs[i], run) &&
		     text_equal(run_fact(set->runs[i], "boot_id"), run_fact(run, "boot_id"))))
			return set->runs[i];
	return NULL;
}

static void look_for_copies(struct comparison *comparison, const struct run_set sides[SIDES])
{
	const struct run *example = NULL;
	size_t shared = 0;

	for (size_t i = 0; i < sides[NEW].count; i++) {
		const struct run *const copy = copy_among(&sides[OLD], sides[NEW].runs[i]);

		example = copy != NULL ? copy : example;
		shared += copy != NULL;
	}
	if (example != NULL)
		note(&comparison->warnings,
		     (struct note){shared == sides[OLD].count && shared == sides[NEW].count
					   ? NOTE_SAME_FILES
					   : NOTE_ON_BOTH_SIDES,
				   .subject = example->path});
}

void sides_choose(struct comparison *comparison, const struct run_set sides[SIDES])
{
	look_for_copies(comparison, sides);
	for (int side = OLD; side < SIDES; side++) {
		struct run_set *const set = &comparison->sides[side];

		look_for_failures(comparison, &sides[side], side);
		for (size_t i = 0; i < sides[side].count; i++)
			*APPEND(set->runs, set->count) = sides[side].runs[i];
		if (count_of(sides, side, has_samples) > 0)
			keep_only(comparison, side, has_samples, NOTE_IMPORT_ASIDE);
	}
	keep_pairs(comparison);
}
