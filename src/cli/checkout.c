#include "cli/checkout.h"

#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/source.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_COMMITS = 5000 };

struct source *read_git(const char *const *words, bool may_fail, int *status, struct error *error)
{
	char cause[CAUSE_BYTES];
	int silence = may_fail ? open_scratch_file(error) : -1;
	const int output =
		child_capture((struct child_plan){words, .input = NO_INPUT,
						  .prepare = lead_own_group, .errors = silence},
			      status, cause, error);

	close_once(&silence);
	if (output < 0)
		error_set(error, "this command needs git: %s (install git)", cause);

	struct source *const source = source_from(output, "git's output", UINT64_MAX, error);

	die_on(error);
	return source;
}

bool run_git(const char *const *words, struct words *lines, bool may_fail)
{
	struct error error = {0};
	int status = 0;
	struct source *const source = read_git(words, may_fail, &status, &error);

	while (lines != NULL && source_next(source))
		if (!source->line.too_long || !source->line.unfinished)
			words_add(lines, source->line.text);
	source_close(source);
	return status == 0;
}

char *ask_git(const char *const *words)
{
	struct words lines = {0};
	char *const answer =
		run_git(words, &lines, true) && lines.count > 0 ? text_copy(lines.list[0]) : NULL;

	words_free(&lines);
	return answer;
}

struct checkout checkout_here(void)
{
	struct words lines = {0};

	/* With these, as in a hook, a command in our worktree would act on the user's checkout. */
	unsetenv("GIT_DIR");
	unsetenv("GIT_COMMON_DIR");
	unsetenv("GIT_WORK_TREE");
	unsetenv("GIT_INDEX_FILE");
	if (!run_git(GIT("rev-parse", "--show-toplevel", "--show-prefix"), &lines, false) ||
	    lines.count == 0)
		die("this command runs in a git checkout (change to the kernel's folder, and call "
		    "kindex "
		    "from there)");

	const struct checkout checkout = {text_copy(lines.list[0]),
					  text_copy(lines.count > 1 ? lines.list[1] : "")};

	words_free(&lines);
	return checkout;
}

char *checkout_head(void)
{
	char *const git = find_program("git", environment_text("PATH"));
	char *const head = git != NULL ? ask_git(GIT("rev-parse", "--verify", "HEAD")) : NULL;

	free(git);
	return head;
}

static void add_commit(struct patch_series *series, const char *id)
{
	struct words lines = {0};

	if (!run_git(GIT("log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%H%n%s",
			 id, "--"),
		     &lines, true) ||
	    lines.count == 0)
		die("the first commit of '%s' has no parent to be held against", series->range);
	*APPEND(series->commits, series->count) =
		(struct commit){text_copy(lines.list[0]),
				.subject = text_copy(lines.count > 1 ? lines.list[1] : "")};
	words_free(&lines);
}

/* The range's older end, which is the first that it leaves out. */
static void add_start(struct patch_series *series)
{
	struct words ends = {0};

	run_git(GIT("rev-parse", series->range, "--"), &ends, true);
	for (size_t i = 0; i < ends.count && series->count == 0; i++)
		if (ends.list[i][0] == '^')
			add_commit(series, ends.list[i] + 1);
	words_free(&ends);
}

size_t checkout_edited_files(void)
{
	struct words lines = {0};

	run_git(GIT("status", "--porcelain", "--untracked-files=no"), &lines, true);

	const size_t count = lines.count;

	words_free(&lines);
	return count;
}

void checkout_list(struct patch_series *series, bool may_be_empty)
{
	const char *const range = series->range;
	struct words ids = {0};

	if (range[0] == '-' || strstr(range, "...") != NULL ||
	    (strstr(range, "..") == NULL && !text_ends_with(range, "^!")))
		die("'%s' is no range of commits (one is written as v6.12..HEAD)", range);
	if (!run_git(GIT("rev-list", "--reverse", "--first-parent", range, "--"), &ids, false))
		die("git does not know the range '%s'", range);
	if (ids.count == 0 && may_be_empty) {
		add_commit(series, "HEAD");
		series->first_row = 1;
		return;
	}
	if (ids.count == 0)
		die("the range '%s' holds no commit (the older end comes first)", range);
	if (ids.count > MOST_COMMITS)
		die("the range '%s' holds %zu commits (git bisect with the command 'bisect' suits "
		    "that better)",
		    range, ids.count);

	char *const parent = text_format("%s^", ids.list[0]);

	add_start(series);
	add_commit(series, parent);
	/* Usually they are one commit. */
	if (series->count > 1 && text_equal(series->commits[0].id, series->commits[1].id)) {
		free(series->commits[1].id);
		free(series->commits[1].subject);
		series->count--;
	}
	series->first_row = series->count;
	series->is_start_ahead = !run_git(
		GIT("merge-base", "--is-ancestor", series->commits[0].id, ids.list[ids.count - 1]),
		NULL, true);
	for (size_t i = 0; i < ids.count; i++)
		add_commit(series, ids.list[i]);
	free(parent);
	words_free(&ids);
}
