#include "measure/perf/perf.h"

#include "base/base.h"
#include "base/number.h"
#include "base/platform/machine.h"
#include "base/signals.h"
#include "base/text.h"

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

static void refuse_if_useless(const struct profile *profile, struct error *error)
{
	if (profile_samples(profile) == 0)
		error_set(error, "%s: perf took no sample of its loops (raise -t)", profile->test);
	if (profile->tree.count == 2 && text_equal(profile->tree.calls[1].name, UNKNOWN_FUNCTION))
		error_set(error, SYMBOLS_ARE_HIDDEN);
}

static void sample(struct profile *profile, struct perf *perf, const char *folder,
		   uint64_t length_ns, uint64_t patience_ns)
{
	const struct bare_run bare =
		run_bare(folder, profile->test, length_ns, patience_ns, perf->error);

	perf_stop(perf);
	if (bare.failure[0] != '\0')
		error_set(perf->error, "%s: %s", profile->test, bare.failure);
	profile->version = bare.version;
	profile->tree.loops = bare.loops;
	profile->elapsed_ns = bare.to_ns - bare.from_ns;

	const int events = perf_list_events(perf);

	if (events < 0)
		return;
	events_count(events, &bare, profile, perf->error);
	close(events);
}

bool profile_capture(struct profile *profile, const char *folder, const struct settings *settings,
		     struct error *error)
{
	const uint64_t length_ns = settings->sample_ns > 0 ? settings->sample_ns : USUAL_LENGTH_NS;
	struct perf perf;

	profile->test = text_copy(settings->names[0]);
	profile->tree.period_ns = USUAL_PERIOD_NS * (1 + length_ns / FULL_RATE_NS);
	describe_machine(profile);
	interruption_catch();
	if (perf_start(&perf, profile->tree.period_ns, error))
		sample(profile, &perf, folder, length_ns, settings->timeout_ns);
	perf_close(&perf);
	if (interrupted())
		error_set(error, INTERRUPTED);
	refuse_if_useless(profile, error);
	return !error_is_set(error);
}
