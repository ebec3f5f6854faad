/* The programs that go to another machine or into a guest. After an error, what a function gives
 * is incomplete, and is only to be freed. */
#ifndef KINDEX_MEASURE_TARGET_PAYLOAD_H
#define KINDEX_MEASURE_TARGET_PAYLOAD_H

#include "base/bytes.h"
#include "base/words.h"
#include "measure/target/target.h"
#include "model/agent_protocol.h"
#include "model/settings.h"

enum architecture { ARCHITECTURE_OTHER, ARCHITECTURE_X86_64, ARCHITECTURE_ARM64 };

/* As uname and QEMU spell it. */
const char *architecture_name(enum architecture architecture);

/* The names of the files that measuring those tests needs, in order. */
struct words payload_files(const char *folder, const struct settings *settings,
			   struct error *error);
struct bytes payload_read(const char *folder, const char *name, struct error *error);

/* Of an ELF file; ARCHITECTURE_OTHER for anything else. */
enum architecture payload_architecture(const struct bytes *file);

/* Adds the absolute paths of a program's loader and shared libraries, unless they are there. */
void payload_add_libraries(struct words *libraries, const char *program, struct error *error);

/* Scripts for the `sh` of another machine, which reads them from its standard input. The program
 * that they end in gets the rest of that input. */

/* Unpacks the programs in a private folder, runs one of them, and removes the folder. */
struct bytes remote_script(const char *programs, const struct settings *settings,
			   const char *program, const struct words *arguments, struct error *error);

/* Runs a program that is there already. */
struct bytes remote_script_in_place(const char *folder, const char *program);

/* The only file system of a guest: the programs, their libraries, and the agent as /init. */

/* `link_port` is the N of the ttyS N that leads to the host. Gives a temporary file, or -1. */
int initramfs_pack(const struct target *target, uint32_t link_port,
		   const struct guest_settings *settings, uint64_t memory_mb, struct error *error);

#endif
