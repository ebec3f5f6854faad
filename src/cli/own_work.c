/* What in a checkout is the user's own work: a range of commits, and the edits on top of it. */
#include "cli/checkout.h"

#include "base/child.h"
#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define B4_MARKER "--- b4-submit-tracking ---"
#define B4_BASE_KEY "\"base-branch\""

static char *branch_setting(const char *branch, const char *name)
{
	char *const key = text_format("branch.%s.%s", branch, name);
	char *const value = ask_git(GIT("config", key));

	free(key);
	return value;
}

/* The value of that key in b4's JSON, on the heap; or NULL. */
static char *base_branch_in(const char *tracking)
{
	const char *const key = tracking != NULL ? strstr(tracking, B4_BASE_KEY) : NULL;
	const char *const quote = key != NULL ? strchr(key + strlen(B4_BASE_KEY), '"') : NULL;

	return quote != NULL ? text_format("%.*s", (int)strcspn(quote + 1, "\""), quote + 1) : NULL;
}

/* b4 keeps its cover letter in an empty commit before the series or after it, or else in the
 * branch's settings. */
static char *b4_start(const char *branch)
{
	char *const strategy = branch_setting(branch, "b4-prep-cover-strategy");
	char *const tracking = branch_setting(branch, "b4-tracking");
	char *start = base_branch_in(tracking);
	struct words cover = {0};

	if (start == NULL && (strategy != NULL || text_starts_with(branch, "b4/")))
		run_git(GIT("log", "-1", "--no-show-signature", "--since=1.year", "--fixed-strings",
			    "--grep", B4_MARKER, "--format=%h%n%B"),
			&cover, true);
	for (size_t i = 1; i < cover.count && start == NULL && text_equal(strategy, "tip-commit");
	     i++)
		start = base_branch_in(cover.list[i]);
	if (start == NULL && cover.count > 0)
		start = text_copy(cover.list[0]);
	words_free(&cover);
	free(tracking);
	free(strategy);
	return start;
}

/* The newest commit of this branch that a remote branch, a tag or the main branch has. */
static char *published_start(const char *branch)
{
	const bool is_main = text_equal(branch, "master") || text_equal(branch, "main");
	struct words lines = {0};
	char *start = NULL;

	run_git(GIT("log", "--no-show-signature", "--first-parent", "--format=%p", "HEAD", "--not",
		    "--remotes", "--tags", is_main ? "--tags" : "--branches=maste[r]",
		    is_main ? "--tags" : "--branches=mai[n]", "--"),
		&lines, true);
	if (lines.count == 0)
		start = text_copy("HEAD");
	else if (lines.list[lines.count - 1][0] != '\0')
		start = text_format("%.*s", (int)strcspn(lines.list[lines.count - 1], " "),
				    lines.list[lines.count - 1]);
	words_free(&lines);
	return start;
}

char *checkout_own_range(void)
{
	char *const branch = ask_git(GIT("symbolic-ref", "--short", "HEAD"));
	char *start = branch != NULL ? b4_start(branch) : NULL;

	if (start == NULL)
		start = ask_git(GIT("rev-parse", "--abbrev-ref", "@{upstream}"));
	if (start == NULL)
		start = published_start(branch);
	if (start == NULL)
		die("this branch has no upstream, so it is not known where your work begins (name "
		    "a range, such as HEAD~3.., or HEAD.. for the edits alone)");
	join_onto(&start, "..", "HEAD");
	free(branch);
	return start;
}

static char *own_path(const char *name)
{
	char *const given = ask_git(GIT("rev-parse", "--git-path", name));
	char *const path = given != NULL ? path_resolved(given) : NULL;

	if (path == NULL)
		die("git cannot find its %s", name);
	free(given);
	return path;
}

/* New files at the very top are never the kernel's, and are often logs, images or a test. */
char *checkout_snapshot(const struct checkout *checkout, const char *scratch)
{
	char *const own_index = own_path("index");
	char *const own_objects = own_path("objects");
	char *const quoted_objects = text_format("\"%s\"", own_objects);
	char *const index = path_from(scratch, "index");
	char cause[CAUSE_BYTES];
	/* By its date git tells which entries are too fresh to trust. */
	const pid_t copier =
		child_start(&(struct child_plan){(const char *const[]){"cp", "-p", "--", own_index,
								       index, NULL},
						 .input = NO_INPUT, .output = 2},
			    cause);

	if (copier < 0 || child_wait(copier) != 0)
		die("cannot copy %s", own_index);
	setenv("GIT_OBJECT_DIRECTORY", scratch, 1);
	setenv("GIT_ALTERNATE_OBJECT_DIRECTORIES", quoted_objects, 1);
	setenv("GIT_INDEX_FILE", index, 1);

	char *const tree =
		run_git(GIT("-C", checkout->top, "add", "--update"), NULL, false) &&
				run_git(GIT("-C", checkout->top, "add", "--all", "--", "*/*"), NULL,
					false)
			? ask_git(GIT("write-tree"))
			: NULL;

	if (tree == NULL)
		die("git cannot read the edits in %s", checkout->top);
	unsetenv("GIT_INDEX_FILE");
	free(index);
	free(quoted_objects);
	free(own_objects);
	free(own_index);
	return tree;
}
