/* Where the CPU time of a test's loops went, as counts of samples. See docs/reference.md. */
#ifndef KINDEX_MODEL_PROFILE_H
#define KINDEX_MODEL_PROFILE_H

#include "base/base.h"
#include "model/run/calls.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UNKNOWN_FUNCTION "[unknown]"

/* Texts are on the heap; those about the machine may be NULL. */
struct profile {
	char *path;
	char *test;
	char *host;
	char *kernel;
	char *cpu_model;
	uint64_t version;    /* of the workload; 0 if not known */
	uint64_t elapsed_ns; /* of the loops alone */
	uint64_t user_samples;
	uint64_t other_samples; /* of processes that are not the test's */
	/* The samples in the kernel. It is flat, and static functions in it can share a name. */
	struct call_tree tree;
};

static inline uint64_t profile_samples(const struct profile *profile)
{
	return call_tree_total(&profile->tree) + profile->user_samples;
}

void profile_free(struct profile *profile);

#define PROFILE_SUFFIX ".profile"

/* To a descriptor that is open on profile->path. */
void profile_write(const struct profile *profile, int descriptor, struct error *error);

/* Free the profile even after an error. */
bool profile_read(struct profile *profile, const char *path, struct error *error);

#endif
