/* Files for tests. */
#ifndef KINDEX_HARNESS_FILE_H
#define KINDEX_HARNESS_FILE_H

#include "loop.h"

enum { FILE_FILLING = 1 }; /* each byte */

/* A file of this copy's own under UB_TMPDIR, TMPDIR or /tmp, filled to `bytes` in writes of
 * `block_bytes` and rewound. It has no name, so it vanishes however the process ends. */
int file_of_size(size_t bytes, size_t block_bytes);

void file_rewind(int file);

/* The name of a regular file that is always there. It is one short step from the current folder,
 * wherever kindex is installed. */
const char *file_at_hand(void);

#endif
