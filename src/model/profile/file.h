/* A saved profile. Trouble with one ends the program. */
#ifndef KINDEX_MODEL_PROFILE_FILE_H
#define KINDEX_MODEL_PROFILE_FILE_H

#include "model/profile/profile.h"

#define PROFILE_SUFFIX ".profile"

/* To a descriptor that is open on profile->path. */
void profile_write(const struct profile *profile, int descriptor);

void profile_read(struct profile *profile, const char *path);

#endif
