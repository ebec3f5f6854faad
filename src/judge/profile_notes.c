#include "judge/profile.h"

#include "base/text.h"

enum { ENOUGH_SAMPLES = 1000, NOTABLE_PERCENT = 10 };

static bool is_notable(uint64_t part, uint64_t whole)
{
	return 100 * part > NOTABLE_PERCENT * whole;
}

static void add_own(struct notes *notes, const struct profile *profile, const char *side)
{
	const uint64_t samples = profile->system_samples + profile->user_samples;

	if (samples < ENOUGH_SAMPLES)
		note(notes,
		     (struct note){NOTE_FEW_SAMPLES, .side = side, .figures = {(double)samples}});
	if (is_notable(profile->other_samples, samples))
		note(notes, (struct note){NOTE_OTHER_PROCESSES, .side = side,
					  .figures = {100 * (double)profile->other_samples /
						      (double)samples}});
	for (size_t i = 0; i < profile->function_count; i++)
		if (text_equal(profile->functions[i].name, UNKNOWN_FUNCTION) &&
		    is_notable(profile->functions[i].samples, profile->system_samples))
			note(notes, (struct note){NOTE_UNNAMED_ADDRESSES, .side = side});
}

struct notes notes_on_profile(const struct profile *profile)
{
	struct notes notes = {0};

	add_own(&notes, profile, NULL);
	if (is_notable(profile->user_samples, profile->system_samples + profile->user_samples) &&
	    is_notable(profile->system_samples, profile->system_samples + profile->user_samples))
		note(&notes, (struct note){.kind = NOTE_USER_TIME});
	return notes;
}

struct notes notes_on_difference(const struct profile_difference *difference)
{
	const struct profile *const old = difference->old;
	const struct profile *const new = difference->new;
	struct notes notes = {0};

	if (old->cpu_model != NULL && new->cpu_model != NULL &&
	    !text_equal(old->cpu_model, new->cpu_model))
		note(&notes, (struct note){NOTE_PROFILED_CPUS, .subject = old->cpu_model,
					   .detail = new->cpu_model});
	add_own(&notes, old, "old");
	add_own(&notes, new, "new");
	note(&notes, (struct note){.kind = NOTE_NO_VERDICT});
	return notes;
}
