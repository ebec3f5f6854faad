#include "cli/worktree.h"

#include "base/files.h"
#include "base/io.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Kbuild refuses spaces and colons, and make and the shell trip over most other signs. */
#define PLAIN_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._+-"
#define TREES "trees"

static struct worktree tree;

/* git is always told both, so that it never looks for a repository around the tree. */
static char *git_folder;

static bool is_within(const char *path, const char *folder)
{
	return text_starts_with(path, folder) &&
	       (path[strlen(folder)] == '/' || path[strlen(folder)] == '\0');
}

/* Takes over `base`, and gives it resolved, or NULL. It is made only once it is known not to lie in
 * the checkout. */
static char *fit_for_builds(char *base, const struct checkout *checkout)
{
	char *real = base[0] == '/' ? path_resolved(base) : NULL;

	if (real != NULL &&
	    (real[strspn(real, PLAIN_LETTERS)] != '\0' || is_within(real, checkout->top) ||
	     !make_folder(real, &(struct error){0}))) {
		free(real);
		real = NULL;
	}
	free(base);
	return real;
}

char *user_cache(const struct checkout *checkout)
{
	if (environment_text("XDG_CACHE_HOME") != NULL)
		return fit_for_builds(text_format("%s/kindex", environment_text("XDG_CACHE_HOME")),
				      checkout);
	return environment_text("HOME") != NULL
		       ? fit_for_builds(text_format("%s/.cache/kindex", environment_text("HOME")),
					checkout)
		       : NULL;
}

/* /tmp comes last, since it is often in memory, and a kernel's build takes gigabytes. */
static char *make_home(const struct checkout *checkout, const struct job *job)
{
	char *const candidates[] = {user_cache(checkout),
				    fit_for_builds(text_copy("/var/tmp"), checkout),
				    fit_for_builds(text_copy(scratch_folder()), checkout)};
	struct words bases = {0};

	for (size_t i = 0; i < COUNT_OF(candidates); i++)
		if (candidates[i] != NULL)
			words_take(&bases, candidates[i]);

	char *const home = private_folder(&bases, "XDG_CACHE_HOME", job);

	words_free(&bases);
	return home;
}

/* Has git forget our trees that are gone, those of a run that was killed too. `worktree prune`
 * would also take the user's on a disk that is not mounted. */
static void forget_removed_trees(void)
{
	static const char LEAD[] = "worktree ";
	struct words lines = {0};

	run_git(GIT("worktree", "list", "--porcelain"), &lines, true);
	for (size_t i = 0; i < lines.count; i++)
		if (fnmatch("worktree /*/" PRIVATE_FOLDER_PREFIX "*/" TREES "/*", lines.list[i],
			    0) == 0 &&
		    access(lines.list[i] + strlen(LEAD), F_OK) != 0 && errno == ENOENT)
			run_git(GIT("worktree", "remove", "--force", "--force",
				    lines.list[i] + strlen(LEAD)),
				NULL, true);
	words_free(&lines);
}

const struct worktree *worktree_open(const struct checkout *checkout, const char *commit,
				     const struct job *job)
{
	if (tree.top != NULL)
		return &tree;
	/* Before the folder's own handler, and so it runs after that. */
	atexit(forget_removed_trees);
	tree.home = make_home(checkout, job);
	tree.top = text_format("%s/" TREES "%s", tree.home, checkout->top);
	for (char *letter = tree.top; *letter != '\0'; letter++)
		if (strchr(PLAIN_LETTERS, *letter) == NULL)
			*letter = '_';
	tree.folder = text_format("%s/%s", tree.top, checkout->prefix);

	char *const link = text_format("%s/.git", tree.top);
	struct words lines = {0};

	if (!run_git(GIT("worktree", "add", "--quiet", "--force", "--detach", tree.top, commit),
		     NULL, false) ||
	    !run_git(GIT("--git-dir", link, "rev-parse", "--absolute-git-dir"), &lines, false) ||
	    lines.count == 0)
		die("cannot make a git worktree in %s", tree.top);
	git_folder = text_copy(lines.list[0]);
	words_free(&lines);
	free(link);
	/* Nor must a git of the build's find one. */
	setenv("GIT_CEILING_DIRECTORIES", tree.home, 1);
	return &tree;
}

void worktree_require(void)
{
	char *const link = text_format("%s/.git", tree.top);

	if (access(link, F_OK) != 0)
		die("%s was removed while it was in use; the same command goes on from there",
		    link);
	free(link);
}

/* Where a file of the user's goes, on the heap; NULL if a link or .. leads out of our folder. */
static char *place_for(const char *path)
{
	char *const named =
		text_format("%s%.*s", tree.folder, (int)(path_last_part(path) - path), path);
	char *const folder = path_resolved(named);
	char *const place = folder != NULL && is_within(folder, tree.home) &&
					    make_folder(folder, &(struct error){0})
				    ? path_from(folder, path_last_part(path))
				    : NULL;

	free(folder);
	free(named);
	return place;
}

void worktree_switch(const char *commit, const struct untracked *files, size_t count)
{
	/* The checkout brings back those that the commit has. */
	for (size_t i = 0; i < count; i++) {
		char *const place = place_for(files[i].path);

		if (place != NULL)
			unlink(place);
		free(place);
	}
	worktree_require();
	if (!run_git(GIT("-C", tree.top, "--git-dir", git_folder, "--work-tree", tree.top,
			 "checkout", "--quiet", "--force", "--detach", commit),
		     NULL, false))
		die("cannot check out %s in %s", commit, tree.top);
	for (size_t i = 0; i < count && is_folder(tree.folder); i++) {
		char *const place = place_for(files[i].path);
		const int file =
			place != NULL ? open(place, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)
				      : -1;

		if (file >= 0 ? !write_all(file, files[i].content.data, files[i].content.size) ||
					close(file) != 0
			      : place != NULL && errno != EEXIST)
			die("cannot write %s: %s", place, strerror(errno));
		free(place);
	}
}
