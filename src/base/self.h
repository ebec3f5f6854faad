#ifndef KINDEX_SELF_H
#define KINDEX_SELF_H

#include <stdbool.h>

enum { FOLDER_BYTES = 4096 };

/* The folder that holds this program, with links resolved. Needs no /proc and no heap. */
bool find_own_folder(const char *invoked_as, char folder[FOLDER_BYTES]);

#endif
