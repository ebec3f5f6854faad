/* The ssh: target. See docs/remote.md. */
#ifndef KINDEX_MEASURE_TARGET_SSH_H
#define KINDEX_MEASURE_TARGET_SSH_H

#include "measure/target/target.h"

/* Whether no shell, and no reader of options, could take this for anything but a name. */
bool ssh_is_host(const char *name);

struct link *ssh_start(const struct target *target, uint64_t patience_ns);

#endif
