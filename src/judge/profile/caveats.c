#include "judge/profile/caveats.h"

#include "base/base.h"
#include "base/text.h"

#include <inttypes.h>

enum { ENOUGH_SAMPLES = 1000, NOTABLE_PERCENT = 10 };

static void add(struct caveats *caveats, char *text)
{
	*APPEND(caveats->texts, caveats->count) = text;
}

static bool is_notable(uint64_t part, uint64_t whole)
{
	return 100 * part > NOTABLE_PERCENT * whole;
}

static void add_own(struct caveats *caveats, const struct profile *profile, const char *which)
{
	const uint64_t samples = profile->system_samples + profile->user_samples;

	if (samples < ENOUGH_SAMPLES)
		add(caveats, text_format("%s has only %" PRIu64 " samples, so its figures are "
					 "rough. Raise -t.",
					 which, samples));
	if (is_notable(profile->other_samples, samples))
		add(caveats,
		    text_format("%s leaves out other processes and kernel threads, which used "
				"%.0f%% as much CPU time as the test.",
				which, 100 * (double)profile->other_samples / (double)samples));
	for (size_t i = 0; i < profile->function_count; i++)
		if (text_equal(profile->functions[i].name, UNKNOWN_FUNCTION) &&
		    is_notable(profile->functions[i].samples, profile->system_samples))
			add(caveats, text_format("%s has much time at addresses that "
						 "/proc/kallsyms does not name, such as BPF code "
						 "without net.core.bpf_jit_kallsyms=1.",
						 which));
}

struct caveats caveats_of_profile(const struct profile *profile)
{
	struct caveats caveats = {0};

	add_own(&caveats, profile, "The profile");
	return caveats;
}

struct caveats caveats_of_difference(const struct profile_difference *difference)
{
	const struct profile *const old = difference->old;
	const struct profile *const new = difference->new;
	struct caveats caveats = {0};

	if (old->cpu_model != NULL && new->cpu_model != NULL &&
	    !text_equal(old->cpu_model, new->cpu_model))
		add(&caveats,
		    text_format("The CPUs differ: %s, then %s.", old->cpu_model, new->cpu_model));
	add_own(&caveats, old, "The old profile");
	add_own(&caveats, new, "The new profile");
	add(&caveats, text_copy("Two profiles are not a verdict: the error is that of sampling "
				"alone, and a machine drifts by more. The command 'ab' tells "
				"whether a change is real."));
	return caveats;
}
