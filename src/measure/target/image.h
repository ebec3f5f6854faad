/* A kernel's image, and the symbols and configuration that lie beside it. */
#ifndef KINDEX_MEASURE_TARGET_IMAGE_H
#define KINDEX_MEASURE_TARGET_IMAGE_H

#include "measure/target/payload.h"
#include "model/run/code.h"
#include "model/symbol_table.h"

struct image {
	enum architecture architecture;
	const char *refusal; /* why QEMU cannot boot it and what to give instead, or NULL */
	int unwrapped;       /* a temporary file for QEMU to boot in its place, or -1 */
};

struct image image_open(const char *path, struct error *error);

/* The ELF file that it is, or that a bzImage holds. Empty if there is none, or no tool to unpack
 * it. */
struct bytes image_elf(const char *path);

/* A digest of each function. There are none but for x86-64. */
struct kernel_code image_code(const char *path, const struct symbols *symbols);

/* A vmlinux with line tables that lies beside it, on the heap; or NULL. It may be of another build.
 */
char *image_line_tables(const char *path);

/* As the kernel gives it once it runs, on the heap; or NULL. */
char *image_build_id(const char *vmlinux);

/* A file in the format of System.map, which is empty if nothing was found; or -1.
 * `source` gets the path of what was found, on the heap, or NULL. */
int image_map(const char *path, char **source, struct error *error);

/* The configuration that lies beside it; empty if there is none that can be trusted. */
struct bytes image_config(const char *path);

#endif
