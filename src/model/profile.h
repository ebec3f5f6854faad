/* Where the CPU time of a test's loops went, as counts of samples. See docs/reference.md. */
#ifndef KINDEX_MODEL_PROFILE_H
#define KINDEX_MODEL_PROFILE_H

#include "base/base.h"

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
	uint64_t version; /* of the workload; 0 if not known */
	uint64_t loops;
	uint64_t elapsed_ns; /* of the loops alone */
	uint64_t period_ns;  /* the CPU time that one sample stands for */
	uint64_t system_samples;
	uint64_t user_samples;
	uint64_t other_samples; /* of processes that are not the test's */
	/* Their samples add up to system_samples. Static functions can share a name. */
	struct kernel_function {
		char *name;
		uint64_t samples;
	} * functions;
	size_t function_count;
};

double profile_ns_per_loop(const struct profile *profile, uint64_t samples);

double profile_elapsed_per_loop(const struct profile *profile);

/* The most samples first. */
void profile_sort(struct profile *profile);

void profile_free(struct profile *profile);

#define PROFILE_SUFFIX ".profile"

/* To a descriptor that is open on profile->path. */
void profile_write(const struct profile *profile, int descriptor, struct error *error);

/* Free the profile even after an error. */
bool profile_read(struct profile *profile, const char *path, struct error *error);

#endif
