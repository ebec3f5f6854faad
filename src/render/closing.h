/* What a run comes to, in the words that end its report and open its page. */
#ifndef KINDEX_RENDER_CLOSING_H
#define KINDEX_RENDER_CLOSING_H

#include "judge/analyse/report.h"

/* Each is on the heap, or NULL where the run has nothing to say of it. */
struct closing {
	char *score;
	char *per_ghz;
	char *nearest;
	char *trust;
	bool has_warnings;
	bool is_trust_low; /* of every score */
};

struct closing closing_of(const struct report *report);
void closing_free(struct closing *closing);

/* Whether a note of that kind makes a run hard to trust. */
bool is_doubt(enum note_kind kind);

#endif
