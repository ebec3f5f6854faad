/* A git worktree of our own, outside the user's checkout. Trouble ends the program. */
#ifndef KINDEX_CLI_WORKTREE_H
#define KINDEX_CLI_WORKTREE_H

#include "cli/checkout.h"
#include "cli/command.h"

struct worktree {
	char *home; /* a private folder, in which the checkout's own path is repeated, so that
		       ../out stays inside it */
	char *top;
	char *folder; /* that stands for the current one; it ends with a slash */
};

/* Our folder in the user's cache, on the heap; NULL if no kernel can be built there. */
char *user_cache(const struct checkout *checkout);

/* It is made at the first call, at that commit, and removed when the program ends. */
const struct worktree *worktree_open(const struct checkout *checkout, const char *commit,
				     const struct job *job);

/* A file of the user's, by its path from the current folder. */
struct untracked {
	const char *path;
	struct bytes content;
};

/* Checks the commit out, and adds those of the files that it does not have itself. */
void worktree_switch(const char *commit, const struct untracked *files, size_t count);

/* Ends the program if something has removed it, or a part that git needs. */
void worktree_require(void);

#endif
