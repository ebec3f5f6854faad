/* The QEMU that this machine has. */
#ifndef KINDEX_MEASURE_TARGET_EMULATOR_H
#define KINDEX_MEASURE_TARGET_EMULATOR_H

#include "measure/target/payload.h"

bool is_own_architecture(enum architecture architecture);

/* On the heap, as are the next two. If there is none, it is the name that was looked for first. */
char *emulator_program(enum architecture architecture);

/* "QEMU 7.2.0 (Debian ...)", or NULL after an error that names the package. */
char *emulator_version(const char *program, const char *package, struct error *error);

/* ./Run says where it is. */
const char *emulator_plugin_path(void);

/* QEMU's -plugin for ours, with those options. */
char *emulator_plugin_option(const char *options);

/* NULL if this QEMU takes our plugin, and otherwise why not. It readies the environment for it. */
const char *emulator_try_plugin(const char *program, struct error *error);

#endif
