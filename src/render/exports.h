/* Formats for other programs, a file each. docs/exports.md has their traps. */
#ifndef KINDEX_EXPORTS_H
#define KINDEX_EXPORTS_H

#include "judge/analyse/report.h"
#include "judge/compare/comparison.h"

#include <stdio.h>

void render_csv(struct report *const *reports, size_t count, FILE *out);
void render_gobench(struct report *const *reports, size_t count, FILE *out);
void render_github(struct report *const *reports, size_t count, FILE *out);
void render_junit(struct report *const *reports, size_t count, FILE *out);
void render_tap(struct report *const *reports, size_t count, FILE *out);

void render_comparison_csv(const struct comparison *comparison, FILE *out);
void render_comparison_junit(const struct comparison *comparison, FILE *out);
void render_comparison_tap(const struct comparison *comparison, FILE *out);

#endif
