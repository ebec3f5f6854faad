/* One self-contained page each. */
#ifndef KINDEX_PAGES_H
#define KINDEX_PAGES_H

#include "judge/analyse/report.h"
#include "judge/compare/comparison.h"
#include "judge/history/history.h"

#include <stdio.h>

void render_html(struct report *const *reports, size_t count, FILE *out);
void render_comparison_html(const struct comparison *comparison, FILE *out);
void render_history_html(const struct history *history, FILE *out);

#endif
