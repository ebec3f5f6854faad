/* Takes a profile on this machine. */
#ifndef KINDEX_MEASURE_PERF_CAPTURE_H
#define KINDEX_MEASURE_PERF_CAPTURE_H

#include "model/profile.h"
#include "model/settings.h"

/* Of the one test that the settings name, from a folder of programs.  */
bool profile_capture(struct profile *profile, const char *folder, const struct settings *settings,
		     struct error *error);

#endif
