/* Runs awk and bc over files with no name. Each takes over its input and gives its output, ready
 * to be read, or -1. An input of -1 gives that too, so one check serves a whole chain. */
#ifndef KINDEX_BASE_FILTER_H
#define KINDEX_BASE_FILTER_H

#include "base/base.h"

/* `scripts` are paths under KINDEX_ROOT/src, and `variables` are NAME=VALUE. Both end with NULL,
 * and the second may be NULL itself. */
int filter_awk(const char *const *scripts, const char *const *variables, int input,
	       struct error *error);
int filter_bc(int input, struct error *error);

#endif
