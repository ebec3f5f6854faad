#include "model/known_tests.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "model/derivations.h"
#include "model/peers.h"
#include "model/suites.h"

enum { USUAL_SAMPLES = 10, USUAL_SAMPLE_MS = 500 };

/* Shorter than a run's, since an interval comes from the number of samples. But a fresh process
 * ends before it pays for its last batch of deferred work, so still shorter ones understate such a
 * cost. */
#define PAIRED_SAMPLE_NS (250 * NS_PER_MS)

const struct known_test KNOWN_TESTS[] = {
#include "descriptors.inc"
};

const size_t KNOWN_TEST_COUNT = COUNT_OF(KNOWN_TESTS);

struct known_test known_test_named(const char *test)
{
	for (size_t i = 0; i < KNOWN_TEST_COUNT; i++)
		if (text_equal(KNOWN_TESTS[i].name, test) ||
		    (is_of_program(test, KNOWN_TESTS[i].name) && is_peer_test(test)))
			return KNOWN_TESTS[i];
	return (struct known_test){.tools = "", .options = ""};
}

static struct pace own_pace(const char *test)
{
	const struct known_test known = known_test_named(test);
	return (struct pace){known.samples > 0 ? known.samples : USUAL_SAMPLES,
			     (known.sample_ms > 0 ? known.sample_ms : USUAL_SAMPLE_MS) * NS_PER_MS};
}

bool runs_whole(const char *suite)
{
	return text_equal(suite, COMMAND_TEST) || text_equal(suite, COMPILER_SUITE) ||
	       text_equal(suite, PEER_SUITE);
}

struct pace pace_of(const char *test, const struct settings *settings)
{
	struct pace pace = own_pace(test);

	if (settings->paired)
		pace.sample_ns = least(pace.sample_ns, PAIRED_SAMPLE_NS);
	if (settings->samples > 0)
		pace.samples = settings->samples;
	if (asked_sample_ns(settings) > 0)
		pace.sample_ns = asked_sample_ns(settings);
	if (runs_whole(known_test_named(test).suite))
		pace.sample_ns = 0;
	return pace;
}

char *full_label(const char *test, const char *label)
{
	return point_in(test) != NULL ? text_format("%s%s %s", label,
						    is_peer_test(test) ? "" : " at", point_in(test))
				      : text_copy(label);
}
