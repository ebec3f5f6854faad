/* Baseline files, which people also type by hand, and UnixBench's index.base. */
#ifndef KINDEX_MODEL_BASELINE_FILE_H
#define KINDEX_MODEL_BASELINE_FILE_H

#include "base/source.h"
#include "model/baseline/baseline.h"

#include <stdio.h>

#define BASELINE_FORMAT 1
#define BASELINE_MAX_BYTES (UINT64_C(1) << 20)
#define BASELINE_SUFFIX ".baseline"

/* Anything doubtful ends the program with file and line. */
struct baseline *baseline_parse(struct source *source);

void baseline_print(const struct baseline *baseline, FILE *out);

#endif
