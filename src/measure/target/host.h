/* Questions to a machine that is rebooted. The target's first operand names it. */
#ifndef KINDEX_MEASURE_TARGET_HOST_H
#define KINDEX_MEASURE_TARGET_HOST_H

#include "measure/target/errand.h"
#include "measure/target/target.h"

/* Nobody is there to type at each boot, and a shared connection would hang after the first. */
#define UNATTENDED_SSH "BatchMode=yes", "ControlPath=none"

/* All on the heap, and NULL if it did not answer. */
struct sighting {
	char *boot_id; /* empty on a system that has none */
	char *kernel;
	char *kernel_version;
	char *boot_arguments;
	char *complaint; /* of ssh, if it made one */
};

struct errand host_send(const struct target *target, const char *script, struct error *error);

/* A connection to a machine that is down hangs, and would not notice it coming up. */
enum haste { AT_LEISURE, IN_HASTE };

/* One try. */
struct sighting host_look(const struct target *target, enum haste haste, struct error *error);
struct sighting look_at_this_machine(struct error *error);
void sighting_free(struct sighting *sighting);

/* Waits for --settle, or else until it is idle. Gives the SETTLED_FACT, on the heap. */
char *host_settle(const struct target *target, struct error *error);

#endif
