/* What the descriptors of the suite `lmbench` have in common. */
#ifndef KINDEX_LOOPS_LMBENCH_SUITE_H
#define KINDEX_LOOPS_LMBENCH_SUITE_H

#define LMBENCH_SUITE .suite = "lmbench", .samples = 5, .sample_ms = 200

#endif
