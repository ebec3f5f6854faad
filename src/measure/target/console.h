/* The log of a guest's console, in a temporary file that QEMU appends to. */
#ifndef KINDEX_MEASURE_TARGET_CONSOLE_H
#define KINDEX_MEASURE_TARGET_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

/* On standard error: its last lines, and the line that began a panic if that is further up. */
void console_show_end(int console);

/* QEMU then keeps the guest paused for good, and does not exit. */
bool console_shows_kvm_failure(int console);

void console_copy(int console, FILE *out);

#endif
