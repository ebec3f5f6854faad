#include "judge/compare/internal.h"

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
		     (struct note){program_of(run) != NULL && program_of(first) != NULL
					   ? NOTE_PROGRAMS_DIFFER
					   : NOTE_PROGRAMS_MAY_DIFFER,
				   .subject = words_for(first), .detail = words_for(run)});
	for (size_t i = 0; run->origin != NULL && i < run->origin->warnings.count; i++)
		note(&comparison->warnings,
		     (struct note){NOTE_FILE_WARNING, .subject = run->origin->file,
				   .cause = &run->origin->warnings.items[i]});
}

void warn_about_imports(struct comparison *comparison)
{
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < comparison->sides[side].count; i++)
			warn_about_run(comparison, comparison->sides[side].runs[i]);
	note(&comparison->notes, (struct note){.kind = NOTE_NO_SAMPLES});
}
