/* Scripts for the `sh` of another machine, which reads them from its standard input. The program
 * that they end in gets the rest of that input. */
#ifndef KINDEX_MEASURE_TARGET_REMOTE_SCRIPT_H
#define KINDEX_MEASURE_TARGET_REMOTE_SCRIPT_H

#include "base/bytes.h"
#include "base/words.h"
#include "model/settings.h"

/* Unpacks the programs in a private folder, runs one of them, and removes the folder. */
struct bytes remote_script(const char *programs, const struct settings *settings,
			   const char *program, const struct words *arguments);

/* Runs a program that is there already. */
struct bytes remote_script_in_place(const char *folder, const char *program);

#endif
