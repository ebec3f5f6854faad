/* The agent as process 1 of a kernel: guest. */
#ifndef KINDEX_INIT_H
#define KINDEX_INIT_H

#include <stdbool.h>

bool init_is_due(void);

/* Makes the port to the host standard input and output, and waits for the kernel to settle. */
void init_take_over(void);

#endif
