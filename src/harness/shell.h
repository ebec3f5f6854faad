/* The workload of the suite `shell`. A change in shell.c changes all three tests. */
#ifndef KINDEX_HARNESS_SHELL_H
#define KINDEX_HARNESS_SHELL_H

#include "harness/scratch.h"

#define SHELL_TEST                                                                                 \
	.suite = "shell", .unit = "lpm", .scale = 60, .tools = "/bin/sh sort od grep tee wc rm",   \
	.slice_ms = 100, .set_up = shell_set_up, .tear_down = scratch_remove

void shell_set_up(void);

/* One loop starts a shell, which starts this many scripts at once and waits for all. */
void shell_run(const char *scripts, uint64_t loops);

#endif
