#include "judge/compare/imports.h"

#include "base/text.h"

/* NULL if it is not known. */
static const char *program_of(const struct run *run)
{
	return run->origin == NULL || run->origin->is_ours ? "kindex" : run->origin->tool;
}

static const char *words_for(const struct run *run)
{
	return program_of(run) != NULL ? program_of(run) : origin_tool(run->origin);
}

static void warn_about_run(struct comparison *comparison, const struct run *run)
{
	const struct run *const first = comparison->sides[OLD].runs[0];

	if (!text_equal(program_of(run), program_of(first)))
		note(&comparison->warnings,
		     text_format("The programs %s: these results are from %s and from %s. A change "
				 "may be theirs, and not the kernel's.",
				 program_of(run) != NULL && program_of(first) != NULL
					 ? "differ"
					 : "differ, as far as is known",
				 words_for(first), words_for(run)));
	for (size_t i = 0; run->origin != NULL && i < run->origin->warnings.count; i++)
		note(&comparison->warnings,
		     text_format("%s: %s.", run->origin->file, run->origin->warnings.texts[i]));
}

void warn_about_imports(struct comparison *comparison)
{
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < comparison->sides[side].count; i++)
			warn_about_run(comparison, comparison->sides[side].runs[i]);
	note(&comparison->notes,
	     text_copy("An imported result has no samples, so its change has no interval and its "
		       "verdict is inconclusive. --fail-over judges by the change alone."));
}
