/* What a reader must know when a side is an imported report. */
#ifndef KINDEX_JUDGE_COMPARE_IMPORTS_H
#define KINDEX_JUDGE_COMPARE_IMPORTS_H

#include "judge/compare/comparison.h"

void warn_about_imports(struct comparison *comparison);

#endif
