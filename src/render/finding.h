/* The sentences that formats share for what changed in a count. They are on the heap. */
#ifndef KINDEX_RENDER_FINDING_H
#define KINDEX_RENDER_FINDING_H

#include "judge/compare/comparison.h"

/* What stands before a row's functions: its cause, its events, its locks and lines, the estimates,
 * and the other rows with that cause. */
struct words finding_sentences(const struct comparison *comparison, const struct change *change,
			       bool in_full);

/* "fs/open.c:88, in f: +131 instructions a loop" */
char *source_words(const struct explanation *explanation, const struct source_count *line,
		   bool has_old_side);

/* The first sentence about its locks and cache lines, or NULL. */
char *leading_shared(const struct change *change);

/* What it would mean on hardware. NULL if that is not known. */
char *model_sentence(const struct change *change);

/* The cause and that estimate, for the top of a report. NULL unless it is a count that has moved.
 */
char *headline_sentence(const struct change *change);

/* "blocked_lock_lock in __locks_delete_block"; NULL if the CPUs' own work sets the limit. */
char *limit_words(const struct scaling *scaling);

/* For one kernel: each event that it has, and its lines or locks. */
char *events_sentence(const struct explanation *explanation);
char *shared_sentence(const struct shared_count *item, enum sharing_kind kind, bool has_old_side);

#endif
