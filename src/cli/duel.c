#include "cli/duel.h"

#include "base/signals.h"
#include "cli/commands.h"
#include "cli/guests.h"
#include "cli/recording.h"
#include "measure/target/target.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The interval comes from the number of boots, so each needs few samples. */
enum { TIMED_BOOTS = 6, COUNTED_BOOTS = 3, SAMPLES_IN_A_BOOT = 4 };

static const char *const SUFFIXES[SIDES] = {"-a", "-b"};

static void plan_boots(struct duel *duel)
{
	const struct options *const options = duel->job->options;

	if (!duel->has_guest) {
		if (options->boots > 0)
			die("--boots needs a kernel: target");
		return;
	}
	if (options->has_max_time)
		die("--max-time does not go with a kernel: target (--boots sets how long it "
		    "takes)");
	duel->alternation.max_time_ns = 0;
	duel->bouts = options->boots > 0             ? options->boots
		      : options->guest.count != NULL ? COUNTED_BOOTS
						     : TIMED_BOOTS;
	if (duel->settings.samples == 0)
		duel->settings.samples = SAMPLES_IN_A_BOOT;
}

struct duel *duel_prepare(const struct job *job)
{
	const struct options *const options = job->options;
	struct duel *const duel = allocate(1, sizeof *duel);
	struct settings *const settings = &duel->settings;
	struct target *const targets = duel->targets;

	duel->job = job;
	duel->settings = options->settings;
	duel->bouts = 1;
	duel->alternation = (struct alternation){
		.margin_percent = isnan(options->margin_percent) && options->guest.count == NULL
					  ? DEFAULT_MARGIN_PERCENT
					  : options->margin_percent,
		.max_time_ns = options->max_time_ns,
		.decide = decide_verdict,
	};
	duel->alternation.threshold_percent = duel->alternation.margin_percent;
	for (int side = OLD; side < SIDES; side++) {
		targets[side] = open_target(settings->names[side], options->programs[side], job);
		if (settings->label != NULL)
			duel->labels[side] = text_format("%s%s", settings->label, SUFFIXES[side]);
	}
	if (targets[OLD].kind->enter != targets[NEW].kind->enter)
		die("both sides must be %s targets, or neither: each has to undo the other",
		    targets[targets[OLD].kind->enter == NULL].kind->prefix);
	settings->names += SIDES;
	settings->name_count -= SIDES;
	duel->has_guest = guests_configure(targets, SIDES, options->guest, settings);
	plan_boots(duel);
	settings->paired = targets[OLD].kind->enter == NULL;
	require_tools();
	interruption_catch();
	return duel;
}

/* A timed guest boots alone, since it calibrates its clock as it does. */
static bool open_sides(struct duel *duel, struct side sides[SIDES])
{
	const bool together = duel->job->options->guest.count != NULL;
	struct error error = {0};
	bool opened = true;

	for (int side = OLD; together && opened && side < SIDES; side++)
		opened = side_start(&sides[side], &duel->targets[side], &duel->settings, &error);
	for (int turn = 0; opened && turn < SIDES; turn++) {
		/* Neither side is always the one that has had less time to settle. */
		const int side = sides[OLD].boot % 2 == 1 ? turn : NEW - turn;

		opened = (together || side_start(&sides[side], &duel->targets[side],
						 &duel->settings, &error)) &&
			 side_greet(&sides[side], &error);
	}
	opened = opened && alternate_pair(sides, &duel->alternation, &error);
	die_on(&error);
	for (int side = OLD; !opened && side < SIDES; side++)
		if (sides[side].link != NULL)
			side_close(&sides[side]);
	return opened;
}

static void measure_sides(struct duel *duel, struct side sides[SIDES])
{

	struct destination destinations[SIDES];
	struct run *runs[SIDES];

	for (int side = OLD; side < SIDES; side++) {
		char *const suffix =
			sides[side].boot > 1
				? text_format("%s%" PRIu64, SUFFIXES[side], sides[side].boot)
				: text_copy(SUFFIXES[side]);

		destinations[side] = recording_begin(&sides[side], suffix, duel->job);
		free(suffix);
	}
	duel->troubled = !schedule_run(sides, SIDES, &duel->alternation);
	for (int side = OLD; side < SIDES; side++)
		runs[side] = recording_end(&sides[side], &destinations[side]);
	for (int side = OLD; side < SIDES; side++) {
		recording_save(runs[side], &destinations[side], duel->job);
		duel->file_failed |= runs[side] == NULL;
		duel->cannot_be_judged |= runs[side] == NULL;
		if (runs[side] != NULL)
			*APPEND(duel->runs[side].runs, duel->runs[side].count) = runs[side];
	}
}

static void run_bout(struct duel *duel, uint64_t last_boot)
{
	struct side sides[SIDES];

	for (int side = OLD; side < SIDES; side++)
		sides[side] = (struct side){.label = duel->labels[side],
					    .boot = duel->runs[OLD].count + 1,
					    .boots = last_boot};
	if (duel->has_guest)
		guests_announce(&duel->settings, sides[OLD].boot, last_boot);
	if (open_sides(duel, sides))
		measure_sides(duel, sides);
	else
		duel->troubled = duel->cannot_be_judged = true;
	for (int side = OLD; side < SIDES; side++)
		duel->at_fault[side] = sides[side].at_fault;
	/* Each boot gets an order of slices of its own. */
	duel->settings.seed = (duel->settings.seed + 1) & UINT32_MAX;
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

void duel_measure(struct duel *duel)
{
	const uint64_t last_boot = duel->runs[OLD].count + duel->bouts;

	home = &duel->targets[OLD];
	atexit(go_home_at_exit);
	while (!duel->troubled && duel->runs[OLD].count < last_boot)
		run_bout(duel, last_boot);
	if (!go_home())
		duel->troubled = duel->at_fault[OLD] = true;
}

void duel_free(struct duel *duel)
{
	for (int side = OLD; side < SIDES; side++) {
		target_free(&duel->targets[side]);
		run_set_free(&duel->runs[side]);
		free(duel->labels[side]);
	}
	free(duel);
}
