/* A change to a kernel's source, with what each of its lines is. */
#ifndef KINDEX_JUDGE_DIFF_DIFF_H
#define KINDEX_JUDGE_DIFF_DIFF_H

#include "base/source.h"
#include "judge/diff/syntax.h"

struct diff_file {
	char *paths[SIDES];
	char *lacking;  /* the options that would build it, or NULL if it is built */
	bool is_opaque; /* it has changed, but has no lines to show for it */
	struct diff_line *lines;
	size_t count;
};

/* It starts as zeros. */
struct diff {
	bool is_known;
	struct diff_file *files;
	size_t count;
	struct words names; /* that the lines borrow */
};

/* From git's patch with whole files as context. `config` is as a run's, and may be empty. */
struct diff diff_read(struct source *patch, const struct words *config);

/* False if it touches only comments, spaces and documents. */
bool diff_changes_code(const struct diff *diff);

/* Whether it touches a header, a variable or a file that is not C, and so may move what any test
 * touches. */
bool diff_moves_data(const struct diff *diff);

/* Whether each change of `part` is still to be seen in `whole`, so that no other part has undone it
 * or is undone by it. */
bool diff_shows(const struct diff *whole, const struct diff *part);

/* Adds the functions that have a changed line. */
void diff_name_functions(const struct diff *diff, struct words *functions);

/* Both give NULL if there is none. `diff` may be NULL. */
struct diff_file *diff_file_named(const struct diff *diff, int side, const char *path);
struct diff_line *diff_line_at(const struct diff_file *file, int side, uint32_t number);

/* Keeps only the changes and a few lines around them. */
void diff_trim(struct diff *diff);
void diff_free(struct diff *diff);

#endif
