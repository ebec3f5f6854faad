/* A git worktree of our own, beside the user's checkout. Trouble ends the program. */
#ifndef KINDEX_CLI_WORKTREE_H
#define KINDEX_CLI_WORKTREE_H

#include "judge/series.h"

struct checkout {
	char *top;
	char *prefix; /* from there to the current folder: empty, or with a slash at its end */
};

/* The one that the current folder is in. */
struct checkout checkout_here(void);

/* Gives the series its commits, along first parents and from the one that the range starts from. */
void checkout_list(struct patch_series *series);

/* At `path`, which is absolute. It is made at the first call, and removed when the program ends. */
void worktree_switch(const char *path, const char *commit);

#endif
