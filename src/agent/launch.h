/* How the copies of a test are started. */
#ifndef KINDEX_LAUNCH_H
#define KINDEX_LAUNCH_H

#include "base/words.h"
#include "model/record/record.h"

struct launch {
	char *test;
	char *program;

	uint64_t copies;
	uint64_t timeout_ns;
	bool beyond_index; /* the index's own copies get nothing that would move their stack */
	char *command;     /* this and the next are the user's, or NULL */
	char *prepare;
};

/* From a `describe` or `start` order. */
struct launch launch_from(const char *folder, struct record *order, uint64_t copies);
void launch_free(struct launch *launch);

struct words launch_environment(const struct launch *launch, uint64_t copy);

#endif
