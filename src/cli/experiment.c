#include "cli/experiment.h"

#include "base/signals.h"
#include "base/text.h"
#include "cli/command.h"
#include "measure/target/target.h"
#include "model/derivations.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The interval comes from the number of boots, so each needs few samples. */
enum { TIMED_BOOTS = 6, COUNTED_BOOTS = 3, SAMPLES_IN_A_BOOT = 4 };

enum { MOST_BOOTS = 1000 };

#define DEFAULT_MAX_TIME_NS 180e9

const struct option MAX_TIME_OPTION = {"--max-time", "SECS",
				       "the limit for undecided tests (default: 180)",
				       .parse = parse_seconds_or_zero};
const struct option BOOTS_OPTION = {
	"--boots",          "N",      "boots a side (default: 6; counted: 3; reboot: 3 to 8)",
	parse_whole_option, .low = 1, .high = MOST_BOOTS};
const struct option PROGRAMS_OPTIONS[SIDES] = {
	{"--pgms-a", "DIR", .help = "side A's own build, at a path on its target"},
	{"--pgms-b", "DIR", .help = "side B's own build"},
};

static void plan_boots(struct experiment *experiment)
{
	const uint64_t boots = option_whole(experiment->job->arguments, &BOOTS_OPTION);
	const bool reboots = experiment->targets[OLD].kind->reboots;

	if (!reboots && experiment->options.same_kernel)
		die("--same-kernel needs reboot: targets");
	if (!experiment->has_guest && !reboots) {
		if (boots > 0)
			die("--boots needs a kernel: or reboot: target");
		return;
	}
	if (option_given(experiment->job->arguments, &MAX_TIME_OPTION) != NULL)
		die("--max-time does not go with a %s target (--boots sets how long it takes)",
		    reboots ? "reboot:" : "kernel:");
	experiment->alternation.max_time_ns = 0;
	if (reboots) {
		experiment->pairs_of_runs = boots > 0 ? boots : MOST_REBOOTS;
		experiment->settings.boot_plan =
			(struct boot_plan){.first_look = boots > 0 ? 0 : FEWEST_REBOOTS,
					   .margin_percent = experiment->options.margin_percent,
					   .same_kernel = experiment->options.same_kernel};
		return;
	}
	experiment->pairs_of_runs = boots > 0                         ? boots
				    : experiment->guest.count != NULL ? COUNTED_BOOTS
								      : TIMED_BOOTS;
	if (experiment->settings.samples == 0)
		experiment->settings.samples = SAMPLES_IN_A_BOOT;
}

static enum standing standing_by_verdict(const struct change *change, const struct job *job)
{
	(void)job;
	return change->verdict == VERDICT_INCONCLUSIVE ? STANDING_OPEN : STANDING_SETTLED;
}

/* A derived figure keeps its inputs running. */
static void keep_open(const struct side *side, const char *figure, bool *is_open)
{
	const struct derivation *const derivation = derivation_named(figure);

	for (size_t i = 0; i < side->catalog.count; i++)
		is_open[i] |=
			text_equal(side->tests[i].name, figure) ||
			(derivation != NULL && derivation_reads(derivation, side->tests[i].name));
}

/* Whether the boots, and no longer the samples, make up nearly all of the variance. */
static bool is_exhausted(const struct contrast *contrast)
{
	return contrast->least_variance < pow(contrast->allowance / 2, 2);
}

/* The stopping rule is the comparison that will be printed, made from the files so far. */
static bool judge_so_far(void *context, const struct side sides[SIDES], size_t later_sections,
			 bool *is_open)
{
	static const struct baseline NO_INDEX;
	const struct experiment *const experiment = context;
	struct run *runs[SIDES] = {read_saved_run(sides[OLD].file_name),
				   read_saved_run(sides[NEW].file_name)};
	struct compare_options options = experiment->options;
	bool is_worth_more = true;

	options.baseline = &NO_INDEX;
	options.later_sections = later_sections;

	struct comparison *const comparison = make_comparison(
		(const struct run_set[SIDES]){{&runs[OLD], .count = 1}, {&runs[NEW], .count = 1}},
		&options);

	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const enum standing standing = experiment->standing_of(change, experiment->job);

		if (change->copies != sides[OLD].copies)
			continue;
		if (standing == STANDING_OPEN && !is_exhausted(&change->estimate.contrast))
			keep_open(&sides[OLD], change->test, is_open);
		is_worth_more &= standing != STANDING_SETTLES_ALL;
	}
	comparison_free(comparison);
	run_free(runs[OLD]);
	run_free(runs[NEW]);
	return is_worth_more;
}

char *side_suffix(int side, uint64_t boot)
{
	return boot > 1 ? text_format("-%c%" PRIu64, "ab"[side], boot)
			: text_format("-%c", "ab"[side]);
}

void experiment_label(struct experiment *experiment, const char *label)
{
	for (int side = OLD; side < SIDES; side++)
		experiment->labels[side] = text_format("%s-%c", label, "ab"[side]);
}

struct experiment *experiment_prepare(const struct job *job)
{
	struct experiment *const experiment = allocate(1, sizeof *experiment);
	struct settings *const settings = &experiment->settings;
	struct target *const targets = experiment->targets;

	experiment->job = job;
	experiment->settings = job->settings;
	experiment->guest = guest_options_of(job->arguments);
	experiment->pairs_of_runs = 1;
	experiment->alternation = (struct alternation){
		.margin_percent = option_number(
			job->arguments, &MARGIN_OPTION,
			experiment->guest.count == NULL ? DEFAULT_MARGIN_PERCENT : NAN),
		.max_time_ns = (uint64_t)option_number(job->arguments, &MAX_TIME_OPTION,
						       DEFAULT_MAX_TIME_NS),
		.judge = judge_so_far,
		.context = experiment,
	};
	experiment->options = compare_options_of(job);
	experiment->standing_of = standing_by_verdict;
	for (int side = OLD; side < SIDES; side++) {
		targets[side] =
			open_target(settings->names[side],
				    option_text(job->arguments, &PROGRAMS_OPTIONS[side]), job);
	}
	if (settings->label != NULL)
		experiment_label(experiment, settings->label);
	if (targets[OLD].kind->enter != targets[NEW].kind->enter)
		die("both sides must be %s targets, or neither: each has to undo the other",
		    targets[targets[OLD].kind->enter == NULL].kind->prefix);
	if (targets[OLD].kind->reboots != targets[NEW].kind->reboots)
		die("both sides must be reboot: targets, or neither: each has to undo the other");
	settings->names += SIDES;
	settings->name_count -= SIDES;
	experiment->has_guest = guests_configure(targets, SIDES, experiment->guest, settings);
	plan_boots(experiment);
	settings->paired = targets[OLD].kind->enter == NULL && !targets[OLD].kind->reboots;
	require_only_among(settings, job);
	require_tools();
	for (int side = OLD; side < SIDES; side++)
		require_reach(&targets[side], job);
	interruption_catch();
	return experiment;
}

/* A timed guest boots alone, since it calibrates its clock as it does. */
static bool open_sides(struct experiment *experiment, struct side sides[SIDES])
{
	const bool together = experiment->guest.count != NULL;
	struct error error = {0};
	bool opened = true;

	for (int side = OLD; together && opened && side < SIDES; side++)
		opened = side_start(&sides[side], &experiment->targets[side], &experiment->settings,
				    &error);
	for (int turn = 0; opened && turn < SIDES; turn++) {
		/* Neither side is always the one that has had less time to settle. */
		const int side = sides[OLD].boot % 2 == 1 ? turn : NEW - turn;

		opened = (together || side_start(&sides[side], &experiment->targets[side],
						 &experiment->settings, &error)) &&
			 side_greet(&sides[side], &error);
	}
	opened = opened && alternate_pair(sides, &experiment->alternation, &error);
	die_on(&error);
	for (int side = OLD; !opened && side < SIDES; side++)
		if (sides[side].link != NULL)
			side_close(&sides[side]);
	return opened;
}

static void measure_sides(struct experiment *experiment, struct side sides[SIDES])
{

	struct destination destinations[SIDES];
	struct run *runs[SIDES];

	for (int side = OLD; side < SIDES; side++) {
		char *const suffix = side_suffix(side, sides[side].boot);

		destinations[side] = recording_begin(&sides[side], suffix, experiment->job);
		free(suffix);
	}
	experiment->troubled = !schedule_run(sides, SIDES, &experiment->alternation);
	for (int side = OLD; side < SIDES; side++)
		runs[side] = recording_end(&sides[side], &destinations[side]);
	for (int side = OLD; side < SIDES; side++) {
		recording_save(runs[side], &destinations[side], experiment->job);
		experiment->file_failed |= runs[side] == NULL;
		experiment->cannot_be_judged |= runs[side] == NULL;
		if (runs[side] != NULL)
			*APPEND(experiment->runs[side].runs, experiment->runs[side].count) =
				runs[side];
	}
}

/* The boots before it must not pass for the whole experiment when they are compared later. */
static void record_failed_boot(const struct experiment *experiment, int side, uint64_t boot)
{
	char *const folder =
		text_format("%s/%s", experiment->job->results, experiment->labels[side]);
	char *const name = text_format("boot-%" PRIu64, boot);

	recording_save_failure(folder, name, "the guest did not come up");
	free(folder);
	free(name);
}

/* The boots before it are still compared, as an experiment that is incomplete. */
static void lose_boot(struct experiment *experiment, const struct side sides[SIDES])
{
	experiment->troubled = true;
	experiment->cannot_be_judged = sides[OLD].boot == 1;
	experiment->runs[sides[OLD].at_fault ? OLD : NEW].lost_boot = sides[OLD].boot;
	for (int side = OLD; side < SIDES; side++)
		if (sides[side].at_fault && experiment->labels[side] != NULL &&
		    sides[side].boot > 1 &&
		    option_given(experiment->job->arguments, &OUTPUT_OPTION) == NULL)
			record_failed_boot(experiment, side, sides[side].boot);
}

static void run_pair(struct experiment *experiment, uint64_t last_boot)
{
	struct side sides[SIDES];

	for (int side = OLD; side < SIDES; side++)
		sides[side] = (struct side){.label = experiment->labels[side],
					    .boot = experiment->runs[OLD].count + 1,
					    .boots = last_boot};
	if (experiment->has_guest)
		guests_announce(&experiment->settings, sides[OLD].boot, last_boot);
	if (open_sides(experiment, sides))
		measure_sides(experiment, sides);
	else
		lose_boot(experiment, sides);
	for (int side = OLD; side < SIDES; side++)
		experiment->at_fault[side] = sides[side].at_fault;
	/* Each boot gets an order of slices of its own. */
	experiment->settings.seed = (experiment->settings.seed + 1) & UINT32_MAX;
}

/* The side that a shared machine is to end as, even if the program ends early. */
static const struct target *home;

static bool go_home(void)
{
	const struct target *const target = home;

	home = NULL;
	if (target == NULL || target->kind->restore == NULL)
		return true;

	char *const failure = target->kind->restore(target, target->settings->timeout_ns);

	if (failure == NULL)
		return true;
	complain("the machine may not be as side A sets it: %s", failure);
	free(failure);
	return false;
}

static void go_home_at_exit(void)
{
	go_home();
}

void experiment_measure(struct experiment *experiment)
{
	const uint64_t last_boot = experiment->runs[OLD].count + experiment->pairs_of_runs;

	owe_result(experiment->job);
	if (experiment->targets[OLD].kind->reboots) {
		reboots_measure(experiment);
		return;
	}
	home = &experiment->targets[OLD];
	atexit(go_home_at_exit);
	while (!experiment->troubled && experiment->runs[OLD].count < last_boot)
		run_pair(experiment, last_boot);
	if (!go_home())
		experiment->troubled = experiment->at_fault[OLD] = true;
}

void experiment_free(struct experiment *experiment)
{
	for (int side = OLD; side < SIDES; side++) {
		target_free(&experiment->targets[side]);
		run_set_free(&experiment->runs[side]);
		free(experiment->labels[side]);
	}
	free(experiment);
}
