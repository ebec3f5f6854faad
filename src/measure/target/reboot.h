/* The end of a command that has rebooted a machine. */
#ifndef KINDEX_MEASURE_TARGET_REBOOT_H
#define KINDEX_MEASURE_TARGET_REBOOT_H

#include "measure/target/host.h"
#include "model/run/run.h"

/* The target whose command ran last, or NULL. */
const struct target *reboot_last_tried(void);

/* The machine before any command. */
const struct sighting *reboot_first_sighting(void);

/* Leaves the machine in this side's kernel. `first_boot` is NULL, or a run of that kernel. Gives
 * NULL, or on the heap where the machine is instead. */
char *reboot_go_home(const struct target *home, const struct run *first_boot);

/* "HOST is in the kernel ...", on the heap. */
char *reboot_whereabouts(const struct target *target);

#endif
