/* The machine that QEMU is asked for, and the arguments of its kernel. */
#ifndef KINDEX_MEASURE_TARGET_QEMU_COMMAND_H
#define KINDEX_MEASURE_TARGET_QEMU_COMMAND_H

#include "measure/target/image.h"
#include "measure/target/target.h"

struct board {
	const char *package;
	const char *machine;
	const char *emulated_cpu;
	const char *console;
	const char *link_device;
	uint32_t link_port;
};

/* By architecture. */
extern const struct board BOARDS[];

struct guest {
	const struct target *target;
	enum architecture architecture;
	int unwrapped_image;   /* or -1 */
	struct plugin *plugin; /* or NULL */
	uint64_t digest;       /* of the image */
	char *version;
	bool uses_kvm;
	uint64_t cpus;
	char *program;
	int initramfs;
	int disk;       /* or -1 */
	int monitor[2]; /* our end and QEMU's, or -1 */
};

uint64_t guest_memory_mb(const struct guest_options *options);
struct words qemu_command(const struct guest *guest, struct error *error);

#endif
