/* What all pages share. Every text is escaped here. */
#ifndef KINDEX_RENDER_HTML_PAGE_H
#define KINDEX_RENDER_HTML_PAGE_H

#include "judge/analyse/report.h"
#include "model/note.h"
#include "render/format.h"

#include <stdbool.h>
#include <stdio.h>

void page_begin(const char *title, FILE *out);
void page_end(FILE *out);

/* `tag` is the element's name and any attributes. */
void page_element(const char *tag, const char *text, FILE *out);

/* The same, and takes over `text`. */
void page_take(const char *tag, char *text, FILE *out);

/* Nothing if there are none. */
void page_notes(const struct notes *notes, FILE *out);

/* The same, and takes over `items`. */
void page_list(struct words items, FILE *out);

/* Takes over `warnings`. */
void page_warnings(struct words warnings, FILE *out);

void render_failure_html(const struct words *complaints, struct output *output);

/* calls.c. Nothing unless the comparison has functions to show. */
void print_explanations(const struct comparison *comparison, enum detail detail, FILE *out);

/* flame.c. The script follows a page's last graph. */
void print_flame_graph(const struct paths *paths, bool has_old_side, FILE *out);
void print_flame_script(FILE *out);

/* A page lets no other script run. A test says what this must be when the script changes. */
#define FLAME_SCRIPT_HASH "sha256-h4kFzChFZbj552WSHLpJEHsqM3xzVBZnNA5UqqrbxA0="

/* The other pages, a file each. */
void render_profile_html(const struct profile_report *report, struct output *output);
void render_series_html(const struct patch_series *series, struct output *output);
void render_comparison_html(const struct comparison *comparison, struct output *output);
void render_history_html(const struct history *history, struct output *output);

/* A small SVG chart, of a size whose text can be read on a phone. */

/* A long series is thinned to this many marks. */
enum { CHART_MOST_MARKS = 1000 };

struct axis {
	double low;
	double high;
	bool logarithmic;
};

struct chart {
	FILE *out;
	struct axis x;
	struct axis y;
	bool has_point; /* in the line that is being drawn */
};

/* An axis that holds nothing yet. */
struct axis axis_empty(bool logarithmic);
void axis_hold(struct axis *axis, double value);

/* Takes over `caption`. Draws the grid of y, and its figures. */
struct chart chart_begin(char *caption, struct axis x, struct axis y, FILE *out);
void chart_end(const struct chart *chart);

/* Under the chart: at round values with a unit, or one text, which it takes over. */
void chart_ticks(const struct chart *chart, const char *unit);
void chart_tick(const struct chart *chart, double x, char *text);

/* A path of a class of the style sheet, made of marks or of a line's points. */
void chart_path(struct chart *chart, const char *style);
void chart_dot(const struct chart *chart, double x, double y);
void chart_cross(const struct chart *chart, double x, double y);
void chart_point(struct chart *chart, double x, double y);
void chart_path_end(const struct chart *chart);

/* A line from top to bottom, with a text at its top if that is not NULL. Takes over `text`. */
void chart_divider(const struct chart *chart, double x, const char *style, char *text);

/* Nothing for a test that has no histogram. There is one side, or two. */
void print_latency_chart(const struct run_set *sides, size_t count, const char *test,
			 uint64_t copies, FILE *out);

/* The charts of a run's page. Each prints nothing where the run has nothing for it. */
void print_slice_charts(const struct run *run, const struct table *table, FILE *out);
void print_curve_chart(const struct run *run, const struct table *table, FILE *out);
void print_scaling_charts(const struct report *report, FILE *out);

#endif
