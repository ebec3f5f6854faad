/* The layouts of a history, and the words that they share, which are on the heap. */
#ifndef KINDEX_RENDER_HISTORY_H
#define KINDEX_RENDER_HISTORY_H

#include "judge/history/history.h"

#include <stdio.h>

void render_history_text(const struct history *history, FILE *out);
void render_history_json(const struct history *history, FILE *out);

char *date_words(const struct digest *run);
char *host_sentence(const struct timeline *host);
const char *no_step_sentence(const struct timeline *host); /* not on the heap */
char *track_words(const struct timeline *host, const struct track *track);

/* Its release, and its build where the release alone would not tell it from a neighbour. */
char *kernel_words(const struct timeline *host, size_t era);
char *step_sentence(const struct timeline *host, const struct track *track, size_t level);

#endif
