#include "measure/schedule/suites.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"

/* Shorter than a run's: an interval comes from the number of samples, and fresh processes differ.
 */
#define PAIRED_SAMPLE_NS (200 * NS_PER_MS)

static struct pace own_pace(const char *suite, const char *test)
{
	static const struct {
		const char *suite;
		struct pace pace;
	} SUITES[] = {
		{"calls", {10, 80 * NS_PER_MS}},
		{"lmbench", {5, 200 * NS_PER_MS}},
		{"fs", {5, 500 * NS_PER_MS}},
		{COMMAND_TEST, {3, 0}},
	};

	/* A curve has many points, and its neighbours vouch for each. */
	if (point_in(test) != NULL)
		return (struct pace){5, 50 * NS_PER_MS};
	for (size_t i = 0; i < COUNT_OF(SUITES); i++)
		if (text_equal(suite, SUITES[i].suite))
			return SUITES[i].pace;
	return (struct pace){10, 500 * NS_PER_MS};
}

struct pace pace_of(const char *suite, const char *test, const struct settings *settings)
{
	struct pace pace = own_pace(suite, test);

	if (settings->paired)
		pace.sample_ns = least(pace.sample_ns, PAIRED_SAMPLE_NS);
	if (settings->samples > 0)
		pace.samples = settings->samples;
	/* One run of a command is a sample, however long it is. */
	if (settings->sample_ns > 0 && pace.sample_ns > 0)
		pace.sample_ns = settings->sample_ns;
	return pace;
}
