/* What --format chooses. A format is one `const struct format`, and a row of formats.def. */
#ifndef KINDEX_RENDER_FORMAT_H
#define KINDEX_RENDER_FORMAT_H

#include "judge/analyse/report.h"
#include "judge/compare/comparison.h"
#include "judge/fleet.h"
#include "judge/history/history.h"
#include "judge/profile.h"
#include "judge/series.h"

#include <stdio.h>

enum detail { DETAIL_USUAL, DETAIL_BRIEF, DETAIL_FULL };

struct output {
	FILE *file;
	enum detail detail;
	bool has_colour;
	struct error error; /* set by a format that cannot show what it was given */
};

/* What a format has no layout for stays NULL, and the commands that print that refuse it. */
struct format {
	const char *name;
	void (*reports)(struct report *const *reports, size_t count, struct output *output);
	void (*comparison)(const struct comparison *comparison, struct output *output);
	void (*history)(const struct history *history, struct output *output);
	void (*fleet)(const struct fleet_table *table, struct output *output);
	void (*profile)(const struct profile_report *report, struct output *output);
	void (*series)(const struct patch_series *series, struct output *output);
	/* In place of a result that could not be measured. */
	void (*failure)(const struct words *complaints, struct output *output);
	bool mirrors_status; /* it passes and fails as `compare` does, which `bisect` does not */
};

#define FORMAT(name) extern const struct format name;
#include "render/formats.def"
#undef FORMAT

/* It ends with NULL. */
extern const struct format *const FORMATS[];

/* What a command prints. */
enum content {
	CONTENT_NONE,
	CONTENT_REPORTS,
	CONTENT_COMPARISON,
	CONTENT_BISECTION,
	CONTENT_HISTORY,
	CONTENT_FLEET,
	CONTENT_PROFILE,
	CONTENT_SERIES,
};

/* NULL if there is none of that name. */
const struct format *format_named(const char *name);

/* Every format suits CONTENT_NONE. */
bool format_suits(const struct format *format, enum content content);

/* "text, json or html", on the heap. */
char *format_names(enum content content);

/* Not a --format, but what UB_OUTPUT_CSV asks for: a row for each copy count, a column for each
 * test. */
extern const struct format UNIXBENCH_CSV_FORMAT;

#endif
