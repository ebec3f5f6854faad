#include "cli/commands.h"

#include "base/interruption.h"
#include "cli/recording.h"
#include "index/index.h"
#include "schedule/alternate.h"
#include "target/switch.h"

#include <math.h>
#include <stdlib.h>

/* Shorter than a run's: an interval comes from the number of samples, and fresh processes differ.
 */
#define PAIRED_SAMPLE_NS (200 * NS_PER_MS)

static const char *const SUFFIXES[SIDES] = {"-a", "-b"};

static int measure_and_compare(struct side sides[SIDES], const struct job *job)
{
	const double margin = job->options->margin_percent;
	const struct alternation alternation = {isnan(margin) ? DEFAULT_MARGIN_PERCENT : margin,
						job->options->max_time_ns};
	struct destination destinations[SIDES];
	struct run *runs[SIDES];
	int status = EXIT_TROUBLE;

	alternate_pair(sides, &alternation);
	for (int side = OLD; side < SIDES; side++)
		destinations[side] = recording_begin(&sides[side], SUFFIXES[side], job);

	bool succeeded = alternate_run(sides, &alternation);

	for (int side = OLD; side < SIDES; side++)
		runs[side] = recording_end(&sides[side]);
	succeeded &= switch_home();
	if (runs[OLD] != NULL && runs[NEW] != NULL)
		status = print_comparison(
			(const struct run_set[SIDES]){{&runs[OLD], 1}, {&runs[NEW], 1}}, job);
	for (int side = OLD; side < SIDES; side++) {
		recording_save(runs[side], &destinations[side], job);
		run_free(runs[side]);
	}
	return succeeded ? status : EXIT_TROUBLE;
}

int command_ab(const struct job *job)
{
	const struct options *const options = job->options;
	struct settings settings = options->settings;
	struct target targets[SIDES];
	struct side sides[SIDES] = {{0}};
	char *labels[SIDES];

	if (settings.name_count < SIDES)
		die("ab takes two targets, such as: ab local 'wrap:taskset -c 0'");
	for (int side = OLD; side < SIDES; side++)
		targets[side] = target_parse(settings.names[side], options->programs[side] != NULL
									   ? options->programs[side]
									   : job->programs);
	if ((targets[OLD].kind == TARGET_SWITCH) != (targets[NEW].kind == TARGET_SWITCH))
		die("both sides must be switch: targets, or neither: each has to undo the other");
	settings.names += SIDES;
	settings.name_count -= SIDES;
	settings_fill_defaults(&settings, targets[OLD].kind == TARGET_SWITCH ? USUAL_SAMPLE_NS
									     : PAIRED_SAMPLE_NS);
	index_check_tools(job->root);
	interruption_catch();
	switch_set_home(&targets[OLD], settings.timeout_ns);
	for (int side = OLD; side < SIDES; side++) {
		labels[side] = settings.label != NULL
				       ? text_format("%s%s", settings.label, SUFFIXES[side])
				       : NULL;
		sides[side].label = labels[side];
		side_open(&sides[side], &targets[side], &settings);
	}

	const int status = measure_and_compare(sides, job);

	for (int side = OLD; side < SIDES; side++) {
		target_free(&targets[side]);
		free(labels[side]);
	}
	return status;
}
