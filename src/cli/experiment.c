#include "cli/experiment.h"

#include "base/files.h"
#include "base/signals.h"
#include "cli/command.h"
#include "measure/target/target.h"
#include "stats/random.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The interval comes from the number of boots, so each needs few samples. */
enum { TIMED_BOOTS = 6, COUNTED_BOOTS = 1, SAMPLES_IN_A_BOOT = 4 };

enum { MOST_BOOTS = 1000 };

#define DEFAULT_MAX_TIME_NS 180e9

const struct option MAX_TIME_OPTION = {"--max-time", "SECS",
				       "the limit for undecided tests (default: 180)",
				       .parse = parse_seconds_or_zero};
const struct option BOOTS_OPTION = {
	"--boots",          "N",      "boots a side (default: 6; counted: 1; reboot: 3 to 8)",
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
		experiment->most_pairs = boots > 0 ? boots : MOST_REBOOTS;
		experiment->first_look = boots > 0 ? 0 : FEWEST_REBOOTS;
		experiment->settings.boot_plan =
			(struct boot_plan){.first_look = experiment->first_look,
					   .margin_percent = experiment->options.margin_percent,
					   .same_kernel = experiment->options.same_kernel};
		return;
	}
	experiment->most_pairs = boots > 0                         ? boots
				 : experiment->guest.count != NULL ? COUNTED_BOOTS
								   : TIMED_BOOTS;
	if (experiment->settings.samples == 0 && experiment->guest.count == NULL)
		experiment->settings.samples = SAMPLES_IN_A_BOOT;
}

static enum standing standing_by_verdict(const struct change *change, const struct job *job)
{
	(void)job;
	return change->verdict == VERDICT_INCONCLUSIVE ? STANDING_OPEN : STANDING_SETTLED;
}

struct experiment *experiment_prepare(const struct job *job)
{
	struct experiment *const experiment = allocate(1, sizeof *experiment);
	struct settings *const settings = &experiment->settings;
	struct target *const targets = experiment->targets;

	experiment->job = job;
	experiment->settings = job->settings;
	experiment->guest = guest_options_of(job->arguments);
	experiment->most_pairs = 1;
	experiment->first_seed = settings->seed;
	experiment->alternation = (struct alternation){
		.margin_percent = option_number(
			job->arguments, &MARGIN_OPTION,
			experiment->guest.count == NULL ? DEFAULT_MARGIN_PERCENT : NAN),
		.max_time_ns = (uint64_t)option_number(job->arguments, &MAX_TIME_OPTION,
						       DEFAULT_MAX_TIME_NS),
		.judge = judge_samples_so_far,
		.context = experiment,
	};
	experiment->options = compare_options_of(job);
	experiment->standing_of = standing_by_verdict;
	for (int side = OLD; side < SIDES; side++) {
		targets[side] =
			open_target(settings->names[side],
				    option_text(job->arguments, &PROGRAMS_OPTIONS[side]), job);
	}
	/* Even with no label, hours of boots must not be lost. */
	experiment->label =
		settings->label == NULL && targets[OLD].kind->reboots && has_folders(experiment)
			? text_format("reboot-%08" PRIx64, random_fresh() & UINT32_MAX)
			: text_copy(settings->label);
	for (int side = OLD; side < SIDES && experiment->label != NULL; side++)
		experiment->labels[side] = text_format("%s-%c", experiment->label, "ab"[side]);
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

/* The boots before it must not pass for the whole experiment when they are compared later. */
static void save_failed_boot(const struct experiment *experiment, size_t side, uint64_t boot)
{
	char *const folder = path_from(experiment->job->results, experiment->labels[side]);
	char *const name = text_format("boot-%" PRIu64, boot);

	save_failure(folder, name, "the guest did not come up");
	free(folder);
	free(name);
}

/* Measures `count` sides from `first` on: both together, or one of two that reboot a machine. */
static void take_turn(struct experiment *experiment, size_t first, size_t count)
{
	struct run_set *const runs = experiment->runs;
	const uint64_t number = runs[first].count + 1;
	const uint64_t boot = count == SIDES ? number : runs[OLD].count + runs[NEW].count + 1;
	const uint64_t last =
		number <= experiment->first_look ? experiment->first_look : experiment->most_pairs;
	struct session session = {count, &experiment->targets[first],
				  .alternation = &experiment->alternation};
	char *suffixes[SIDES] = {0};

	for (size_t i = 0; i < count; i++) {
		session.sides[i] = (struct side){
			.label = experiment->labels[first + i],
			.boot = boot,
			.boots = count == SIDES ? last : 0,
			.first_boot = count < SIDES && number > 1 ? runs[first].runs[0] : NULL};
		session.suffixes[i] = suffixes[i] =
			number > 1 ? text_format("-%c%" PRIu64, "ab"[first + i], number)
				   : text_format("-%c", "ab"[first + i]);
	}
	/* Each boot gets an order of slices of its own. */
	experiment->settings.seed = (experiment->first_seed + number - 1) & UINT32_MAX;
	if (experiment->has_guest)
		guests_announce(&experiment->settings, boot, last);

	const bool came_up = session_measure(&session, experiment->job);

	session_end(&session, experiment->job);
	experiment->troubled = !session.has_succeeded;
	if (!came_up)
		runs[session.sides[0].at_fault ? first : first + count - 1].lost_boot = boot;
	for (size_t i = 0; i < count; i++) {
		experiment->at_fault[first + i] = session.sides[i].at_fault;
		experiment->file_failed |= came_up && session.runs[i] == NULL;
		if (session.runs[i] != NULL)
			*APPEND(runs[first + i].runs, runs[first + i].count) = session.runs[i];
		if (!came_up && experiment->has_guest && session.sides[i].at_fault && boot > 1 &&
		    experiment->label != NULL && has_folders(experiment))
			save_failed_boot(experiment, first + i, boot);
		free(suffixes[i]);
	}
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

static void count_strays_again(struct experiment *experiment)
{
	const struct kernel_code *const old = &experiment->runs[OLD].runs[0]->code;
	const struct kernel_code *const new = &experiment->runs[NEW].runs[0]->code;

	if (old->function_count == 0 || new->function_count == 0)
		return;

	struct comparison *const comparison =
		make_comparison(experiment->runs, &experiment->options);

	experiment->stray_tests = stray_tests(comparison, true);
	comparison_free(comparison);
	if (experiment->stray_tests.count > 0) {
		experiment->settings.names = (const char **)experiment->stray_tests.list;
		experiment->settings.name_count = experiment->stray_tests.count;
		experiment->settings.names_are_repeated = true;
		experiment->most_pairs++;
		take_turn(experiment, OLD, SIDES);
	}
}

void experiment_measure(struct experiment *experiment)
{
	const bool reboots = experiment->targets[OLD].kind->reboots;

	owe_result(experiment->job);
	home = &experiment->targets[OLD];
	atexit(go_home_at_exit);
	if (reboots)
		reboots_begin(experiment);
	while (!experiment->troubled && !has_enough_runs(experiment))
		take_turn(experiment, reboots ? (size_t)reboots_next_side(experiment) : OLD,
			  reboots ? 1 : SIDES);
	if (!experiment->troubled && experiment->guest.count != NULL &&
	    option_given(experiment->job->arguments, &BOOTS_OPTION) == NULL)
		count_strays_again(experiment);
	if (reboots)
		reboots_conclude(experiment);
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
	words_free(&experiment->stray_tests);
	free(experiment->label);
	free(experiment);
}
