/* Opens whatever holds one run. Trouble ends the program. */
#ifndef KINDEX_OPEN_H
#define KINDEX_OPEN_H

#include "model/run/run.h"

/* A run file, a console log with one in it, or a text with one report. */
struct run *open_run(const char *path);

/* Of a text that was no run file. */
struct run *open_report(const struct transcript *text, const char *path);

#endif
