/* The run file's version and limits. docs/run-file.md describes its records. */
#ifndef KINDEX_MODEL_RUN_FORMAT_H
#define KINDEX_MODEL_RUN_FORMAT_H

#include <stdint.h>

#define RUN_FIRST_RECORD "kindex-run"
#define RUN_FORMAT 3 /* the newest */
#define RUN_IMPORTED_FORMAT 3
#define RUN_SUITES_FORMAT 2
#define RUN_INDEX_FORMAT 1         /* is enough for the suite `index`, and every release reads it */
#define RUN_UNKNOWN_UNIT "unknown" /* of an imported test that stood only in a table */
#define RUN_IS_NONE "this is not a kindex run file, and no console log with one in it"
#define RUN_MAX_BYTES (UINT64_C(1) << 30)
#define RUN_MAX_COPIES UINT64_C(2147483647) /* what a process id can count */
#define RUN_MAX_NAMES 1000                  /* tests, facts and sections, each */

#endif
