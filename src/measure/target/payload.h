/* The programs that go to another machine or into a guest. Trouble ends the program. */
#ifndef KINDEX_MEASURE_TARGET_PAYLOAD_H
#define KINDEX_MEASURE_TARGET_PAYLOAD_H

#include "base/bytes.h"
#include "base/words.h"
#include "model/settings.h"

enum architecture { ARCHITECTURE_OTHER, ARCHITECTURE_X86_64, ARCHITECTURE_ARM64 };

/* As uname and QEMU spell it. */
const char *architecture_name(enum architecture architecture);

/* The names of the files that measuring those tests needs, in order. */
struct words payload_files(const char *folder, const struct settings *settings);
struct bytes payload_read(const char *folder, const char *name);

/* Of an ELF file; ARCHITECTURE_OTHER for anything else. */
enum architecture payload_architecture(const struct bytes *file);

/* Adds the absolute paths of a program's loader and shared libraries, unless they are there. */
void payload_add_libraries(struct words *libraries, const char *folder, const char *name);

#endif
