/* One step for `git bisect run`. */
#include "cli/experiment.h"

#include "base/files.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/booted.h"
#include "cli/checkout.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXIT_GOOD = 0, EXIT_BAD = 1, EXIT_SKIP = 125 };

/* To `git bisect run`, any lower status is a verdict on the commit. */
enum { EXIT_ABORT_BISECTION = 128 };

static const struct option EXPECT_OPTION = {"--expect", "PCT",
					    "the loss that is hunted (default: twice the margin)",
					    .parse = parse_percent};
static const struct option BUILD_OPTION = {"--build", "COMMAND",
					   .help = "run this first, and skip if it fails",
					   .once = " (join commands with &&)"};

/* On standard error, so that standard output is the comparison in its format alone. */
static int conclude(int status, const char *reason)
{
	complain("bisect: %s: %s",
		 status == EXIT_GOOD   ? "good"
		 : status == EXIT_BAD  ? "bad"
		 : status == EXIT_SKIP ? "skip"
				       : "abort",
		 reason);
	return status;
}

static double parting_loss(const struct job *job, double margin_percent)
{
	return option_number(job->arguments, &EXPECT_OPTION, 2 * margin_percent) / 2;
}

static enum standing standing_by_blame(const struct change *change, const struct job *job)
{
	static const enum standing STANDINGS[] = {[BLAME_GOOD] = STANDING_SETTLED,
						  [BLAME_OPEN] = STANDING_OPEN,
						  [BLAME_BAD] = STANDING_SETTLES_ALL};

	return STANDINGS[change_blame(change, parting_loss(job, change->margin_percent))];
}

/* Sets `worst` to a row that has the blame that it gives. */
static enum blame blame_of(const struct comparison *comparison, const struct job *job,
			   const struct change **worst)
{
	enum blame blame = BLAME_GOOD;

	*worst = &comparison->changes[0];
	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const enum blame own =
			change_blame(change, parting_loss(job, change->margin_percent));

		if (own > blame && !text_equal(change->test, INDEX_ROW)) {
			blame = own;
			*worst = change;
		}
	}
	return blame;
}

/* Gives why the new side is not this commit's kernel, or NULL. */
static const char *stranger_in(const struct experiment *experiment, const struct build *build)
{
	const struct target *const target = &experiment->targets[NEW];

	if (!target->kind->reboots)
		return NULL;

	char *const commit = checkout_head();

	if (build != NULL)
		booted_note_other(target, experiment->runs[OLD].runs[0], experiment->job);

	const char *const cause = booted_stranger(target, experiment->runs[NEW].runs[0], commit,
						  build, experiment->job);

	free(commit);
	return cause;
}

static int pass_judgement(const struct comparison *comparison, const struct job *job)
{
	const struct change *worst = NULL;
	const bool is_shown = show_comparison(comparison, job);

	if (comparison_has_splat(comparison, NEW) && !comparison_has_splat(comparison, OLD))
		return conclude(EXIT_SKIP, "this commit's kernel reported a fault");
	if (!is_shown || comparison_is_flawed(comparison))
		return conclude(EXIT_ABORT_BISECTION, "the two sides cannot be compared");
	if (comparison_has(comparison, DEFECT_UNLIKE))
		return conclude(EXIT_ABORT_BISECTION, "the two sides have different CPUs");

	const enum blame blame = blame_of(comparison, job, &worst);

	if (blame == BLAME_GOOD && comparison_has(comparison, DEFECT_GAP))
		return conclude(EXIT_SKIP, "only one side has a figure for a derived test");
	if (blame == BLAME_GOOD)
		return conclude(EXIT_GOOD, "no test lost half of what is hunted");
	/* Then even an identical kernel is not good, and every commit would be skipped. */
	if (blame == BLAME_OPEN && comparison->pairing->needs_more_boots && !comparison->guests &&
	    change_detectable(worst) > parting_loss(job, worst->margin_percent))
		return conclude(EXIT_ABORT_BISECTION, "one boot of each machine cannot show so "
						      "small a loss (use kernel: targets)");

	char *const reason = text_format("%s %s more than %g%%", worst->test,
					 blame == BLAME_BAD ? "lost" : "may or may not have lost",
					 parting_loss(job, worst->margin_percent));
	const int status = conclude(blame == BLAME_BAD ? EXIT_BAD : EXIT_SKIP, reason);

	free(reason);
	return status;
}

static int explain_trouble(const struct experiment *experiment)
{
	if (interrupted())
		return conclude(EXIT_ABORT_BISECTION, "it was interrupted");
	if (experiment->at_fault[OLD])
		return conclude(EXIT_ABORT_BISECTION, "the good target failed");
	if (experiment->at_fault[NEW] && !experiment->file_failed)
		return conclude(EXIT_SKIP, "this commit cannot be measured");
	return conclude(EXIT_ABORT_BISECTION, "the trouble is not this commit's");
}

static int measure_and_judge(struct experiment *experiment, const struct build *build)
{
	/* Guests measure more by a second set of boots. Other targets have a rule of their own. */
	if (experiment->has_guest) {
		experiment->first_look = experiment->most_pairs;
		experiment->most_pairs *= 2;
		experiment->options.other_comparisons = 1;
	}
	experiment->standing_of = standing_by_blame;
	experiment_measure(experiment);
	if (experiment->troubled)
		return explain_trouble(experiment);

	const char *const stranger = stranger_in(experiment, build);

	if (stranger != NULL)
		return conclude(EXIT_SKIP, stranger);

	struct comparison *const comparison =
		make_comparison(experiment->runs, &experiment->options);
	const int status = pass_judgement(comparison, experiment->job);

	comparison_free(comparison);
	return status;
}

static bool is_one_file(const char *first, const char *second)
{
	struct stat files[SIDES];

	return stat(first, &files[OLD]) == 0 && stat(second, &files[NEW]) == 0 &&
	       files[OLD].st_ino == files[NEW].st_ino && files[OLD].st_dev == files[NEW].st_dev;
}

/* Gives EXIT_GOOD if there is a kernel to measure. */
static int build_commit(struct build *build, const char *command, const struct job *job)
{
	/* Bad usage must not wait for the build. The paths may not be there before it. */
	struct experiment *const planned = experiment_prepare(job);
	const struct target *const targets = planned->targets;
	const char *const image =
		targets[NEW].kind->is_guest ? targets[NEW].operands.list[0] : NULL;
	struct error error = {0};
	const int log = open_scratch_file(&error);

	die_on(&error);
	if (image != NULL && targets[OLD].kind->is_guest &&
	    is_one_file(targets[OLD].operands.list[0], image))
		die("the build would overwrite the good kernel, %s (keep a copy of that elsewhere)",
		    image);
	*build = build_of(command, image);
	build->watch = build_show_line;

	const enum build_result result = build_run(build, ".", image, log);
	char *const lack =
		text_format("the build made no new %s", image != NULL ? image : "kernel");
	const int status =
		result == BUILD_KILLED ? conclude(EXIT_ABORT_BISECTION, "the build was interrupted")
		: result == BUILD_FAILED       ? conclude(EXIT_SKIP, "this commit does not build")
		: result == BUILD_MADE_NOTHING ? conclude(EXIT_SKIP, lack)
					       : EXIT_GOOD;

	free(lack);
	close(log);
	experiment_free(planned);
	return status;
}

static int judge_commit(const struct build *build, const struct job *job)
{
	struct experiment *const experiment = experiment_prepare(job);

	if (experiment->targets[NEW].kind->reboots) {
		char *const commit = checkout_head();

		booted_note_first(&experiment->targets[NEW], commit, job);
		free(commit);
	}

	int status = measure_and_judge(experiment, build);

	/* The next step would start from a machine that is lost. */
	if (!reboots_end())
		status = EXIT_ABORT_BISECTION;
	experiment_free(experiment);
	return status;
}

static int run_bisect(const struct job *job)
{
	const char *const command = option_text(job->arguments, &BUILD_OPTION);
	struct build build = {0};

	if (job->settings.name_count < SIDES)
		die("bisect takes two targets, such as: bisect kernel:good/bzImage "
		    "kernel:arch/x86/boot/bzImage");

	int status = command != NULL ? build_commit(&build, command, job) : EXIT_GOOD;

	if (status == EXIT_GOOD)
		status = judge_commit(command != NULL ? &build : NULL, job);
	build_free(&build);
	return status;
}

static const struct option *const BISECT_OPTIONS[] = {&EXPECT_OPTION, &BUILD_OPTION,
						      EXPERIMENT_OPTIONS, NULL};

const struct command BISECT_COMMAND = {
	.name = "bisect",
	.operands = "GOOD TARGET",
	.summary = "one step for git bisect run",
	.statuses = "0 good, 1 bad, 125 skip, 128 abort",
	.options = BISECT_OPTIONS,
	.content = CONTENT_BISECTION,
	.run = run_bisect,
	.takes_tests = true,
	.takes_targets = true,
	.trouble_status = EXIT_ABORT_BISECTION,
};
