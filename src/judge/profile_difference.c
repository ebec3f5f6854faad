#include "judge/profile.h"

#include "base/base.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* With two, several of a hundred unchanged functions would stand out. */
enum { STANDARD_ERRORS = 3 };

struct delta delta_of(const struct profile_difference *difference, uint64_t old_samples,
		      uint64_t new_samples)
{
	const double old_ns = profile_ns_per_loop(difference->old, old_samples);
	const double new_ns = profile_ns_per_loop(difference->new, new_samples);
	/* Of two Poisson counts with one pooled time a loop, which holds for a count of 0 too. */
	const double variance = profile_ns_per_loop(difference->old, old_samples + new_samples) *
				profile_ns_per_loop(difference->new, 1);

	return (struct delta){.old_samples = old_samples,
			      .new_samples = new_samples,
			      .old_ns = old_ns,
			      .new_ns = new_ns,
			      .gain_ns = new_ns - old_ns,
			      .error_ns = STANDARD_ERRORS * sqrt(variance)};
}

bool delta_is_beyond_error(const struct delta *delta)
{
	return fabs(delta->gain_ns) > delta->error_ns;
}

bool profiles_compare(const struct profile *old, const struct profile *new, struct error *error)
{
	if (!text_equal(old->test, new->test))
		return FAIL(error, "%s is a profile of %s, and %s of %s (compare two of one test)",
			    old->path, old->test, new->path, new->test);
	if (old->version != new->version && old->version > 0 && new->version > 0)
		return FAIL(error,
			    "%s does other work in version %" PRIu64 " than in %" PRIu64
			    " (take both profiles with one kindex)",
			    old->test, new->version, old->version);
	return true;
}

/* Without .isra.0, .cold and their kin, which come and go from build to build. */
static char *source_name(const char *symbol)
{
	const size_t dots = strspn(symbol, ".");

	return text_format("%.*s", (int)(dots + strcspn(symbol + dots, ".")), symbol);
}

static void add_functions(struct profile_difference *difference, const struct profile *profile,
			  bool is_new)
{
	for (size_t i = 0; i < profile->function_count; i++) {
		const struct kernel_function *const function = &profile->functions[i];

		*APPEND(difference->functions, difference->function_count) =
			(struct delta){.name = source_name(function->name),
				       .old_samples = is_new ? 0 : function->samples,
				       .new_samples = is_new ? function->samples : 0};
	}
}

static int by_name(const void *left, const void *right)
{
	return strcmp(((const struct delta *)left)->name, ((const struct delta *)right)->name);
}

static int by_falling_gain(const void *left, const void *right)
{
	const double first = ((const struct delta *)left)->gain_ns;
	const double second = ((const struct delta *)right)->gain_ns;

	if (first != second)
		return first > second ? -1 : 1;
	return by_name(left, right);
}

/* Addresses differ from kernel to kernel, so functions of one name can only be taken together. */
static void merge_namesakes(struct profile_difference *difference)
{
	struct delta *const functions = difference->functions;
	size_t kept = 0;

	qsort(functions, difference->function_count, sizeof *functions, by_name);
	for (size_t i = 0; i < difference->function_count; i++) {
		struct delta next = functions[i];

		if (kept > 0 && text_equal(functions[kept - 1].name, next.name)) {
			kept--;
			next.old_samples += functions[kept].old_samples;
			next.new_samples += functions[kept].new_samples;
			free(functions[kept].name);
		}
		functions[kept] = delta_of(difference, next.old_samples, next.new_samples);
		functions[kept++].name = next.name;
	}
	difference->function_count = kept;
	qsort(functions, kept, sizeof *functions, by_falling_gain);
}

struct profile_difference difference_between(const struct profile *old, const struct profile *new)
{
	struct profile_difference difference = {.old = old, .new = new};

	difference.system = delta_of(&difference, old->system_samples, new->system_samples);
	difference.user = delta_of(&difference, old->user_samples, new->user_samples);
	difference.total = delta_of(&difference, old->system_samples + old->user_samples,
				    new->system_samples + new->user_samples);
	add_functions(&difference, old, false);
	add_functions(&difference, new, true);
	if (difference.function_count > 0)
		merge_namesakes(&difference);
	return difference;
}

void difference_free(struct profile_difference *difference)
{
	for (size_t i = 0; i < difference->function_count; i++)
		free(difference->functions[i].name);
	free(difference->functions);
}
