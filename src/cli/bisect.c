/* One step for `git bisect run`. */
#include "cli/experiment.h"

#include "base/signals.h"
#include "base/text.h"
#include "measure/target/reboot.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_GOOD = 0, EXIT_BAD = 1, EXIT_SKIP = 125 };

/* To `git bisect run`, any lower status is a verdict on the commit. */
enum { EXIT_ABORT_BISECTION = 128 };

static const struct option EXPECT_OPTION = {"--expect", "PCT",
					    "the loss that is hunted (default: twice the margin)",
					    .parse = parse_percent};
static const struct option BUILD_OPTION = {"--build", "COMMAND",
					   .help = "run this first, and skip if it fails"};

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

/* Where the boot loader falls back, a commit that does not boot would get another kernel's verdict.
 */
static bool has_fallen_back(const struct comparison *comparison, enum blame blame,
			    const struct job *job)
{
	const struct run *const new = comparison->sides[NEW].runs[0];

	if (new->boot_plan.id == 0 || option_given(job->arguments, &BUILD_OPTION) == NULL)
		return false;
	return run_has_kernel_of(new, comparison->sides[OLD].runs[0]) ? blame == BLAME_GOOD
								      : reboot_began_in(new);
}

static int pass_judgement(const struct comparison *comparison, const struct job *job)
{
	const struct change *worst = NULL;

	if (!show_comparison(comparison, job) || comparison->flawed)
		return conclude(EXIT_ABORT_BISECTION, "the two sides cannot be compared");
	if (comparison->other_cpus && !compare_options_of(job).across_machines)
		return conclude(EXIT_ABORT_BISECTION, "the two sides have different CPUs");

	const enum blame blame = blame_of(comparison, job, &worst);

	if (blame == BLAME_GOOD && comparison->one_sided != NULL)
		return conclude(EXIT_SKIP, "only one side has a figure for a derived test");
	if (has_fallen_back(comparison, blame, job))
		return conclude(
			EXIT_SKIP,
			"after the build, the machine came up in a kernel that it had before");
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

static bool is_open(const struct comparison *comparison, const struct job *job)
{
	const struct change *worst = NULL;

	return comparison->change_count > 0 && blame_of(comparison, job, &worst) == BLAME_OPEN;
}

/* Guests measure more by a second set of boots. Other targets do so within their one pair of runs.
 */
static int measure_and_judge(struct experiment *experiment)
{
	const struct job *const job = experiment->job;
	struct compare_options *const options = &experiment->options;

	options->further_looks = experiment->has_guest;
	experiment->standing_of = standing_by_blame;
	for (uint32_t look = 0;; look++) {
		experiment_measure(experiment);
		if (experiment->troubled)
			return explain_trouble(experiment);

		struct comparison *const comparison = make_comparison(experiment->runs, options);
		const bool is_last = look == options->further_looks || !is_open(comparison, job);
		const int status = is_last ? pass_judgement(comparison, job) : EXIT_SKIP;

		comparison_free(comparison);
		if (is_last)
			return status;
	}
}

static int run_bisect(const struct job *job)
{
	const char *const command = option_text(job->arguments, &BUILD_OPTION);

	if (job->settings.name_count < SIDES)
		die("bisect takes two targets, such as: bisect kernel:good/bzImage "
		    "kernel:arch/x86/boot/bzImage");

	if (command != NULL) {
		/* Bad usage must not wait for the build. The paths may not be there before it. */
		experiment_free(experiment_prepare(job));

		const int built = run_build(command, NULL, STDERR_FILENO);

		if (interrupted() || WIFSIGNALED(built))
			return conclude(EXIT_ABORT_BISECTION, "the build was interrupted");
		if (built != 0)
			return conclude(EXIT_SKIP, "this commit does not build");
	}

	struct experiment *const experiment = experiment_prepare(job);
	int status = measure_and_judge(experiment);

	/* The next step would start from a machine that is lost. */
	if (!reboots_end())
		status = EXIT_ABORT_BISECTION;
	experiment_free(experiment);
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
