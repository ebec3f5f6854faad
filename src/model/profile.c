#include "model/profile.h"

#include <stdlib.h>
#include <string.h>

double profile_ns_per_loop(const struct profile *profile, uint64_t samples)
{
	return (double)samples * (double)profile->period_ns / (double)profile->loops;
}

double profile_elapsed_per_loop(const struct profile *profile)
{
	return (double)profile->elapsed_ns / (double)profile->loops;
}

static int by_falling_samples(const void *left, const void *right)
{
	const struct kernel_function *const first = left;
	const struct kernel_function *const second = right;

	if (first->samples != second->samples)
		return first->samples > second->samples ? -1 : 1;
	return strcmp(first->name, second->name);
}

void profile_sort(struct profile *profile)
{
	if (profile->function_count > 0)
		qsort(profile->functions, profile->function_count, sizeof *profile->functions,
		      by_falling_samples);
}

void profile_free(struct profile *profile)
{
	for (size_t i = 0; i < profile->function_count; i++)
		free(profile->functions[i].name);
	free(profile->functions);
	free(profile->path);
	free(profile->test);
	free(profile->host);
	free(profile->kernel);
	free(profile->cpu_model);
}
