/* A splat is a kernel's report of a fault of its own: a WARNING, a BUG, an oops, a stall, or what
 * lockdep or a sanitizer found. It is kept as one line: its headline, and its first functions. */
#ifndef KINDEX_MODEL_SPLAT_H
#define KINDEX_MODEL_SPLAT_H

#include "base/words.h"

/* Of different ones in a boot, and as many again in its run. */
enum { MOST_SPLATS = 64 };

/* It starts as zeros. */
struct splat_finder {
	struct words found;         /* none is like another since `first` */
	size_t first;               /* that the caller has not taken yet */
	struct words debug_options; /* that announced themselves */
	uint32_t lines_left;        /* in which the newest may still name functions */
	uint32_t functions_left;
};

/* A line of a console or of the kernel's log. */
void splat_finder_read(struct splat_finder *finder, const char *line);

/* Adds a splat for each bit of /proc/sys/kernel/tainted. */
void splat_finder_taint(struct splat_finder *finder, uint64_t bits);
void splat_finder_free(struct splat_finder *finder);

/* The bits that tell of a fault, and not of which modules were loaded or the like. */
enum { TAINT_OF_FAULTS = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 9 | 1 << 14 };

bool is_splat_headline(const char *line);

/* Whether their headlines differ only in numbers, as of a CPU, a process or a line. Where a
 * headline names no function, so must the first lines that do. */
bool splats_are_alike(const char *first, const char *second);
bool splats_have(const struct words *splats, size_t from, const char *splat);

/* How a run that had one says why it is incomplete. The splat follows. */
#define SPLAT_LEAD "the kernel reported a fault: "

#endif
