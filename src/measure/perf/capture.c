#include "measure/perf/capture.h"

#include "base/base.h"
#include "base/interruption.h"
#include "base/number.h"
#include "base/platform/machine.h"
#include "base/text.h"
#include "measure/perf/events.h"
#include "measure/perf/perf.h"

#include <sys/utsname.h>
#include <unistd.h>

#define USUAL_LENGTH_NS (3 * NS_PER_SECOND)

/* About 4 kHz, and prime, so that samples do not keep step with the kernel's tick. */
#define USUAL_PERIOD_NS UINT64_C(249989)

/* A longer profile samples less often, to keep the temporary files small. */
#define FULL_RATE_NS (60 * NS_PER_SECOND)

static void describe_machine(struct profile *profile)
{
	struct machine machine = machine_unknown();
	struct utsname system;

	platform_describe(&machine);
	profile->cpu_model = text_copy(machine.cpu_model);
	machine_free(&machine);
	if (uname(&system) >= 0) {
		profile->host = text_copy(system.nodename);
		profile->kernel = text_copy(system.release);
	}
}

static void refuse_if_useless(const struct profile *profile)
{
	if (profile->system_samples + profile->user_samples == 0)
		die("%s: perf took no sample of its loops (raise -t)", profile->test);
	if (profile->function_count == 1 &&
	    text_equal(profile->functions[0].name, UNKNOWN_FUNCTION))
		die(SYMBOLS_ARE_HIDDEN);
}

void profile_capture(struct profile *profile, const char *folder, const struct settings *settings)
{
	const uint64_t length_ns = settings->sample_ns > 0 ? settings->sample_ns : USUAL_LENGTH_NS;

	profile->test = text_copy(settings->names[0]);
	profile->period_ns = USUAL_PERIOD_NS * (1 + length_ns / FULL_RATE_NS);
	describe_machine(profile);
	interruption_catch();

	struct perf perf = perf_start(profile->period_ns);
	const struct subject subject =
		subject_run(folder, profile->test, length_ns, settings->timeout_ns);

	perf_stop(&perf);
	if (subject.failure[0] != '\0')
		die("%s: %s", profile->test, subject.failure);
	profile->version = subject.version;
	profile->loops = subject.loops;
	profile->elapsed_ns = subject.to_ns - subject.from_ns;

	const int events = perf_list_events(&perf);

	events_count(events, &subject, profile);
	close(events);
	end_if_interrupted();
	refuse_if_useless(profile);
}
