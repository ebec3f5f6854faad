/* The kernel: target, a guest in QEMU. See docs/qemu.md. */
#ifndef KINDEX_MEASURE_TARGET_QEMU_H
#define KINDEX_MEASURE_TARGET_QEMU_H

#include "measure/target/target.h"

/* A file that is no kernel gives a link that has failed. */
struct link *qemu_start(const struct target *target, uint64_t patience_ns);

#endif
