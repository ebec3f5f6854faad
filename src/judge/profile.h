/* What changed between two profiles of one test, and how far a profile can be trusted. */
#ifndef KINDEX_JUDGE_PROFILE_H
#define KINDEX_JUDGE_PROFILE_H

#include "judge/calls/explanation.h"
#include "model/note.h"
#include "model/profile.h"

/* Times are for one loop. */
struct delta {
	char *name; /* NULL for a total */
	uint64_t old_samples;
	uint64_t new_samples;
	double old_ns;
	double new_ns;
	double gain_ns;  /* positive if it takes longer now */
	double error_ns; /* what the luck of sampling alone can give */
};

struct profile_difference {
	const struct profile *old;
	const struct profile *new;
	struct delta system;
	struct delta user;
	struct delta total;
	struct delta *functions; /* from the greatest gain to the greatest loss */
	size_t function_count;
};

/* Whether they are of the same work. */
bool profiles_compare(const struct profile *old, const struct profile *new, struct error *error);

struct profile_difference difference_between(const struct profile *old, const struct profile *new);
void difference_free(struct profile_difference *difference);

struct delta delta_of(const struct profile_difference *difference, uint64_t old_samples,
		      uint64_t new_samples);
bool delta_is_beyond_error(const struct delta *delta);

/* The exact profile of one test of a counted run. */
struct call_profile {
	const struct run *run;
	const char *test;
	struct explanation explanation;
	struct notes notes;
};

struct call_profile call_profile_of(struct run *run, const char *test);
void call_profile_free(struct call_profile *profile);

struct notes notes_on_profile(const struct profile *profile);
struct notes notes_on_difference(const struct profile_difference *difference);

#endif
