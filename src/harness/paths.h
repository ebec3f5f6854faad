/* What the descriptors of the suites `mm`, `vfs` and `ipc` have in common. `loops` is for --count.
 */
#ifndef KINDEX_HARNESS_PATHS_H
#define KINDEX_HARNESS_PATHS_H

#include "loop.h"

#define PATH_TEST(loops)                                                                           \
	.unit = "lps", .sample_ms = 100, .may_be_lacking = true, .counted_loops = (loops)

#define ONE_TASK .slice_ms = 10, .one_process = true
#define SEVERAL_TASKS .slice_ms = 25

#endif
