/* What a reader must know before trusting a profile or a difference, as sentences. */
#ifndef KINDEX_JUDGE_PROFILE_CAVEATS_H
#define KINDEX_JUDGE_PROFILE_CAVEATS_H

#include "judge/profile/difference.h"

/* Free them with free_texts. */
struct caveats {
	char **texts;
	size_t count;
};

struct caveats caveats_of_profile(const struct profile *profile);
struct caveats caveats_of_difference(const struct profile_difference *difference);

#endif
