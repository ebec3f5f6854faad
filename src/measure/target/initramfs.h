/* The only file system of a guest: the programs, their libraries, and the agent as /init. */
#ifndef KINDEX_MEASURE_TARGET_INITRAMFS_H
#define KINDEX_MEASURE_TARGET_INITRAMFS_H

#include "measure/target/target.h"

/* `link_port` is the N of the ttyS N that leads to the host. Gives a temporary file. */
int initramfs_pack(const struct target *target, uint32_t link_port, uint32_t settle_s);

#endif
