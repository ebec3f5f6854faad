/* The user's git checkout, which is only read. Trouble ends the program. */
#ifndef KINDEX_CLI_CHECKOUT_H
#define KINDEX_CLI_CHECKOUT_H

#include "judge/series.h"

/* Hooks, monitors and submodules are the business of the user's own work tree. */
#define GIT(...)                                                                                   \
	((const char *const[]){"git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null",     \
			       "-c", "core.fsmonitor=", "-c", "submodule.recurse=false", "-c",     \
			       "core.splitIndex=false", __VA_ARGS__, NULL})

/* Adds the lines that it prints, if `lines` is not NULL. What it complains of is shown unless it is
 * expected to fail. */
bool run_git(const char *const *words, struct words *lines, bool may_fail);

/* Its first line, on the heap; NULL if it fails or prints none. */
char *ask_git(const char *const *words);

/* Its output, to be read from the start. */
struct source *read_git(const char *const *words, bool may_fail, int *status, struct error *error);

struct checkout {
	char *top;
	char *prefix; /* from there to the current folder: empty, or with a slash at its end */
};

/* The one that the current folder is in. */
struct checkout checkout_here(void);

/* The id of its commit, on the heap; NULL outside a checkout, and without git. */
char *checkout_head(void);

/* Gives the series its commits, along first parents. A range with none gives only HEAD, if it may
 * be empty. */
void checkout_list(struct patch_series *series, bool may_be_empty);

/* The files that git tracks and that have edits. */
size_t checkout_edited_files(void);

/* patch.c. Between two commits or trees. It is not known if it is very large. `config` is as a
 * run's. */
struct diff checkout_diff(const char *old, const char *new, const struct words *config);

/* own_work.c. The range of the user's own commits, on the heap: b4's series, or what the upstream
 * branch lacks. */
char *checkout_own_range(void);

/* The id of a tree with the edits and new files, on the heap. From here on, git writes its objects
 * to `scratch`, and nothing to the checkout. */
char *checkout_snapshot(const struct checkout *checkout, const char *scratch);

#endif
