/* Lays out a profile, or the difference between two. */
#ifndef KINDEX_RENDER_PROFILE_H
#define KINDEX_RENDER_PROFILE_H

#include "judge/profile/difference.h"

#include <stdio.h>

/* Unless `in_full`, the lesser functions share a line. */
void render_profile_text(const struct profile *profile, bool in_full, FILE *out);
void render_difference_text(const struct profile_difference *difference, bool in_full, FILE *out);

void render_profile_json(const struct profile *profile, FILE *out);
void render_difference_json(const struct profile_difference *difference, FILE *out);

#endif
