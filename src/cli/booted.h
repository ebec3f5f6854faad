/* Whether a machine that was rebooted for a commit came up in that commit's kernel. Where a kernel
 * does not boot, a boot loader falls back to another in silence. */
#ifndef KINDEX_CLI_BOOTED_H
#define KINDEX_CLI_BOOTED_H

#include "cli/build.h"
#include "cli/command.h"

/* Both keep a kernel in the results folder as one that is no later commit's. The first takes the
 * one that the machine had before any command. */
void booted_note_first(const struct target *target, const char *commit, const struct job *job);
void booted_note_other(const struct target *target, const struct run *run, const struct job *job);

/* Gives why the run's kernel is not the commit's; or NULL, and then keeps it as the commit's.
 * `build` is NULL if kindex ran none. */
const char *booted_stranger(const struct target *target, const struct run *run, const char *commit,
			    const struct build *build, const struct job *job);

#endif
