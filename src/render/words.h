/* The words and figures that formats share. They are on the heap unless they are const. */
#ifndef KINDEX_RENDER_WORDS_H
#define KINDEX_RENDER_WORDS_H

#include "judge/analyse/report.h"
#include "judge/compare/comparison.h"
#include "judge/history/history.h"
#include "render/format.h"

#include <stdio.h>

/* "1.234M". Four digits are all that any interval supports. */
char *short_figure(double figure);

/* "1.234", "12.34" or "12345": at least four digits, and no suffix. */
char *plain_figure(double figure);

/* Whether short_figure, with no unit, is what people expect for it. */
bool unit_is_classic(const char *unit);

/* "1.234M" for a classic unit, and otherwise such as "45.20ns". */
char *figure_with_unit(double figure, const char *unit);

enum date_layout { DATE_CLASSIC, DATE_MINUTE };

/* On the wall clock of the run's own machine. */
char *date_text(uint64_t unix_s, int64_t utc_offset_s, enum date_layout layout);

char *note_words(const struct note *note);

/* The comparison's warnings in one text. */
char *warnings_text(const struct comparison *comparison);

/* A sentence for each note. One that reads like an earlier one is left out. */
struct words notes_words(const struct notes *notes);

/* Of a comparison. */

enum {
	CELL_TEST,
	CELL_COPIES,
	CELL_BASIS,
	CELL_OLD,
	CELL_NEW,
	CELL_CHANGE,
	CELL_INTERVAL,
	CELL_VERDICT,
	CELLS
};
extern const char *const CELL_TITLES[CELLS];
char *change_cell(const struct change *change, int cell);

/* A change in speed as people say it: a rate by how much it rose, and a cost by how much it grew.
 */
double shown_percent(const char *unit, double percent);

/* All in percent and with that sign, from the lowest to the highest. NAN where it is not known. */
struct bounded shown_change(const struct change *change);

/* "-10.0%" of a rate, and "+84.3% instructions" or "+12.0% time" of a cost. */
char *change_words(const struct change *change);

/* Such as "classic rate -3.1%": the changes on the bases that did not decide. NULL if there are
 * none. */
char *other_changes(const struct change *change);

/* Its commit, its target or its label, so that it differs from the other side's if it can. */
char *side_title(const struct comparison *comparison, int side);
char *side_sentence(const struct comparison *comparison, int side);
char *verdict_sentence(const struct comparison *comparison);

/* The verdict, and the change of the score at each copy count. */
char *standing_sentence(const struct comparison *comparison);

/* The options in which the kernels' configurations differ, as far as `detail` wants; or NULL. */
char *options_sentence(const struct comparison *comparison, enum detail detail);

#define WARNING_LEAD "Warning: "

/* Warnings, then what differs between the machines, then notes. */
struct words comparison_remarks(const struct comparison *comparison, enum detail detail);

/* Of a history. */

char *date_words(const struct digest *run);
char *host_sentence(const struct timeline *host);
char *track_words(const struct timeline *host, const struct track *track);

/* Its release, and its build where the release alone would not tell it from a neighbour. */
char *kernel_words(const struct timeline *host, size_t era);
const char *trace_unit(const struct timeline *host, const struct track *track,
		       const struct trace *trace);
char *trace_words(const struct timeline *host, const struct track *track,
		  const struct trace *trace);

/* "-10.0%" or "+12.0% time", as in a comparison. */
char *step_words(const struct track *track, struct step step);

/* Its failures, the changes of its machine, and its steps. */
struct words history_findings(const struct timeline *host);

/* Users' text, written so that it stays text. */

/* For HTML and XML, in an element or in a quoted attribute. */
void print_markup_text(const char *text, FILE *out);

/* One CSV field, which a spreadsheet will not take for a formula. NULL is an empty one. */
void print_csv_text(const char *text, FILE *out);

#endif
