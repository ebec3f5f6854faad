#include "judge/profile.h"

#include "judge/analyse/summary.h"

struct call_profile call_profile_of(struct run *run, const char *test)
{
	struct call_profile profile = {run, test, .explanation = explain_run(run, test)};

	note_on_counting(&profile.notes, run);
	note(&profile.notes, (struct note){NOTE_KIND_CAVEAT, .detail = run->kind.caveat});
	return profile;
}

void call_profile_free(struct call_profile *profile)
{
	explanation_free(&profile->explanation);
	notes_free(&profile->notes);
}
