/* Other programs that a test runs. */
#ifndef KINDEX_HARNESS_PROGRAMS_H
#define KINDEX_HARNESS_PROGRAMS_H

#include "loop.h"

/* Both skip the test if the program is not there. An image is named as "./NAME-image", and is empty
 * if the build could not make it, for want of `needs`. */
void require_program(const char *path);
void require_image(const char *image, const char *needs);

/* One loop forks, runs the program, which must print nothing, and waits for it. */
void run_program(const char *const *words, uint64_t loops);

/* An image that makes the loops itself. It reads their number, and answers with an errno or 0: at
 * the start, and after each number. Trouble at the start skips the test. */
void image_start(const char *const *words);
void image_run(uint64_t loops);
void image_end(void);

/* Each batch costs two wake-ups. */
enum { IMAGE_BATCH_US = 20000 };

#endif
