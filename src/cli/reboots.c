/* An experiment whose sides take turns by rebooting one machine. See docs/reference.md. */
#include "cli/experiment.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "measure/target/reboot.h"
#include "stats/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Until the machine is back in A's kernel. */
static struct experiment *away;

static size_t recalled[SIDES]; /* boots */
static uint64_t began_ns;

#define STOPPED_NAME "boots" /* of the failure that an unfinished experiment leaves */

static size_t boots_of(const struct experiment *experiment)
{
	return experiment->runs[OLD].count + experiment->runs[NEW].count;
}

/* Each four boots are A B B A or B A A B. A's command comes first, so that the way home is known to
 * work before the machine leaves. */
static int next_side(const struct experiment *experiment)
{
	uint64_t seed = experiment->first_seed;
	const size_t pairs = experiment->runs[OLD].count;
	uint64_t leader = OLD;

	if (pairs != experiment->runs[NEW].count)
		return pairs < experiment->runs[NEW].count ? OLD : NEW;
	for (size_t block = 1; block <= pairs / 2; block++)
		leader = random_below(&seed, SIDES);
	return (int)((leader + pairs) % SIDES);
}

static uint64_t experiment_id(const struct experiment *experiment)
{
	uint64_t digest = 0;

	/* The steps of a bisection are of other kernels under the same name. */
	digest_add_text(&digest, experiment->resumes ? "ab" : "bisect");
	for (int side = OLD; side < SIDES; side++)
		digest_add_number(&digest,
				  workload_digest(&experiment->targets[side], experiment->job));
	return digest | 1;
}

static void show_verdicts(const struct experiment *experiment)
{
	struct comparison *const comparison =
		make_comparison(experiment->runs, &experiment->options);
	char *list = NULL;

	for (int verdict = VERDICT_SLOWER; verdict >= VERDICT_SAME; verdict--) {
		size_t count = 0;

		for (size_t i = 0; i < comparison->change_count; i++)
			count += comparison->changes[i].verdict == (enum verdict)verdict &&
				 !text_equal(comparison->changes[i].test, INDEX_ROW);

		if (count > 0)
			join_take(
				&list, ", ",
				text_format("%zu %s", count, verdict_name((enum verdict)verdict)));
	}
	if (list != NULL)
		fprintf(stderr, "; so far %s", list);
	free(list);
	comparison_free(comparison);
}

static void announce(const struct experiment *experiment, int side, uint64_t boot_ns)
{
	const char *const at_most = experiment->first_look > 0 ? "at most " : "";
	const size_t done = boots_of(experiment);
	const uint64_t all = greatest(SIDES * experiment->most_pairs, done + 1);
	const uint64_t seconds = (all - done) * boot_ns / NS_PER_SECOND;

	fprintf(stderr, "Boot %zu of %s%" PRIu64 ", side %c", done + 1, at_most, all, "AB"[side]);
	if (boot_ns > 0)
		fprintf(stderr, "; %s%" PRIu64 ":%02" PRIu64 " left", at_most, seconds / 60,
			seconds % 60);
	if (experiment->runs[OLD].count > 0 && experiment->runs[NEW].count > 0)
		show_verdicts(experiment);
	fputs("...\n", stderr);
}

int reboots_next_side(const struct experiment *experiment)
{
	const size_t made = boots_of(experiment) - recalled[OLD] - recalled[NEW];
	const int side = next_side(experiment);

	if (!experiment->settings.quiet)
		announce(experiment, side, made > 0 ? (clock_now_ns() - began_ns) / made : 0);
	return side;
}

/* The boots that were recalled speak for a side only if its command still brings up that kernel. */
static void confirm_kernel(struct experiment *experiment, int which)
{
	struct side side = {.boot = boots_of(experiment) + 1,
			    .first_boot = experiment->runs[which].runs[0]};
	struct error error = {0};

	if (!experiment->settings.quiet)
		fprintf(stderr,
			"Booting side %c once more, to see that it has the kernel that was "
			"measured...\n",
			"AB"[which]);
	if (side_open(&side, &experiment->targets[which], &experiment->settings, &error)) {
		side_close(&side);
	} else {
		experiment->troubled = true;
		experiment->runs[which].lost_boot = side.boot;
	}
	die_on(&error);
}

/* The boots so far must not pass for the whole experiment when they are compared later. */
static void note_stop(const struct experiment *experiment)
{
	char *const folder =
		text_format("%s/%s", experiment->job->results, experiment->labels[OLD]);

	if (experiment->runs[OLD].count > 0)
		save_failure(folder, STOPPED_NAME, "the experiment stopped before its last boot");
	if (experiment->resumes && experiment->runs[OLD].count > 0 &&
	    set_faulty_run(&experiment->runs[OLD]) == NULL &&
	    set_faulty_run(&experiment->runs[NEW]) == NULL)
		complain("the finished boots are kept: the same command with --label %s goes on "
			 "from there",
			 experiment->label);
	free(folder);
}

static void end_at_exit(void)
{
	reboots_end();
}

static void recall_side(struct experiment *experiment, int side)
{
	struct run_set *const set = &experiment->runs[side];
	char *const folder = path_from(experiment->job->results, experiment->labels[side]);
	char *const marker = path_from(folder, STOPPED_NAME FAILURE_SUFFIX);

	claim_folder(folder);
	recall_runs(folder, experiment->settings.boot_plan.id, false, set);
	if (set_faulty_run(set) != NULL)
		die("in %s, %s (for a mended kernel, give another --label)",
		    set_faulty_run(set)->path, set_faulty_run(set)->incomplete);
	for (size_t i = 1; i < set->count; i++)
		if (!run_has_kernel_of(set->runs[i], set->runs[0]))
			die("%s is of another kernel than %s (give another --label)",
			    set->runs[i]->path, set->runs[0]->path);
	recalled[side] = set->count;
	unlink(marker);
	free(marker);
	free(folder);
}

void reboots_begin(struct experiment *experiment)
{
	began_ns = clock_now_ns();
	experiment->settings.boot_plan.id = experiment_id(experiment);
	for (int side = OLD; side < SIDES && experiment->resumes && has_folders(experiment); side++)
		recall_side(experiment, side);
	if (recalled[OLD] > 0)
		experiment->first_seed = experiment->runs[OLD].runs[0]->seed;
	away = experiment;
	atexit(end_at_exit);
	if (has_enough_runs(experiment))
		die("nothing was measured: the experiment of the label %s is finished (for a new "
		    "kernel, give another --label; '%s compare %s %s' prints the old result)",
		    experiment->label, experiment->job->command, experiment->labels[OLD],
		    experiment->labels[NEW]);
	if (boots_of(experiment) > 0)
		fprintf(stderr, "Reusing the %zu boots of A and %zu of B that the label %s has.\n",
			recalled[OLD], recalled[NEW], experiment->label);
}

void reboots_conclude(struct experiment *experiment)
{
	for (int side = OLD; side < SIDES && !experiment->troubled; side++)
		if (experiment->runs[side].count == recalled[side])
			confirm_kernel(experiment, side);
	if (experiment->troubled && has_folders(experiment))
		note_stop(experiment);
}

bool reboots_end(void)
{
	const struct experiment *const experiment = away;

	away = NULL;
	if (experiment == NULL || (reboot_last_tried() == NULL && experiment->runs[OLD].count == 0))
		return true;
	interruption_take();

	const struct run_set *const old = &experiment->runs[OLD];
	char *const elsewhere =
		reboot_go_home(&experiment->targets[OLD], old->count > 0 ? old->runs[0] : NULL);
	const bool is_home = elsewhere == NULL;

	if (!is_home && reboot_last_tried() == NULL)
		complain("%s", elsewhere);
	else if (!is_home)
		complain("side %c's command ran last, and %s",
			 "AB"[reboot_last_tried() != &experiment->targets[OLD]], elsewhere);
	else if (experiment->troubled || !experiment->settings.quiet)
		fprintf(stderr, "%s is in side A's kernel.\n",
			experiment->targets[OLD].operands.list[0]);
	free(elsewhere);
	return is_home;
}
