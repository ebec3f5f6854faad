/* What becomes of a guest, by QEMU's exit and by the log of its console, a temporary file. */
#ifndef KINDEX_MEASURE_TARGET_GUEST_H
#define KINDEX_MEASURE_TARGET_GUEST_H

#include "measure/target/link.h"

#include <stdbool.h>

/* On standard error: its last lines, and the headlines of splats further up. */
void console_show_end(int console);

extern const struct peer GUEST_PEER;

#endif
