/* The layouts of the format `text`, a file each. */
#ifndef KINDEX_RENDER_TEXT_TEXT_H
#define KINDEX_RENDER_TEXT_TEXT_H

#include "render/format.h"

void render_series_text(const struct patch_series *series, struct output *output);
void render_comparison_text(const struct comparison *comparison, struct output *output);
void render_fleet_text(const struct fleet_table *table, struct output *output);
void render_history_text(const struct history *history, struct output *output);
void render_profile_text(const struct profile_report *report, struct output *output);
void render_side_by_side(struct report *const *reports, size_t count, struct output *output);

#define WARNING_COLOUR "\033[1;31m"
#define USUAL_COLOUR "\033[0m"

/* closing.c */

void print_closing(const struct report *report, const struct output *output);

/* Wrapped, and in colour on a terminal. */
void print_warning(const char *prefix, const char *text, const struct output *output);

#endif
