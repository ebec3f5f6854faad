#include "cli/command.h"

#include "render/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const struct option MARGIN_OPTION = {"--margin", "PCT",
				     "a change smaller than this is none (default: 2)",
				     .parse = parse_percent};
const struct option ACROSS_MACHINES_OPTION = {"--across-machines",
					      .help = "judge runs from different CPU models"};
const struct option FAIL_OVER_OPTION = {"--fail-over", "PCT",
					"also fail on any estimated loss beyond this",
					.parse = parse_percent_or_zero};
const struct option STRICT_OPTION = {"--strict",
				     .help = "exit with 3 when the verdict is inconclusive"};
const struct option ONLY_OPTION = {"--only", "TEST,...", "judge only these tests or suites",
				   .once = " (join the names with commas)"};
const struct option CHANGED_OPTION = {"--changed",
				      .help = "show only the rows that are not the same"};
const struct option SAME_KERNEL_OPTION = {
	"--same-kernel", .help = "reboot: sides are meant to have one build and arguments"};
static const struct option VERSUS_OPTION = {
	"--vs", .help = "parts several old runs from several new ones", .once = ""};

bool complain_of_plain_losses(const struct comparison *comparison)
{
	bool any = false;

	for (size_t i = 0; i < comparison->change_count; i++) {
		if (!change_is_plain_loss(&comparison->changes[i]))
			continue;
		complain("%s -c %" PRIu64 " lost more than %g%% each time, which is too much to "
			 "pass even though it is inconclusive",
			 comparison->changes[i].test, comparison->changes[i].copies,
			 PLAIN_LOSS_PERCENT);
		any = true;
	}
	return any;
}

int comparison_status(const struct comparison *comparison)
{
	bool regressed = comparison->verdict == VERDICT_SLOWER;

	if (comparison_is_flawed(comparison)) {
		complain("the comparison is not whole: see its warnings");
		return EXIT_TROUBLE;
	}
	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];

		if (change_is_beyond_limit(comparison, change)) {
			complain("%s lost an estimated %.1f%%, which is beyond --fail-over %g",
				 change->test, change_loss(change),
				 comparison->strictness.fail_over_percent);
			regressed = true;
		}
	}
	if (regressed)
		return EXIT_REGRESSION;
	return complain_of_plain_losses(comparison) || (comparison->strictness.inconclusive_fails &&
							comparison->verdict >= VERDICT_INCONCLUSIVE)
		       ? EXIT_INCONCLUSIVE
		       : EXIT_SUCCESS;
}

void require_only_among(const struct settings *settings, const struct job *job)
{
	if (option_text(job->arguments, &ONLY_OPTION) == NULL)
		return;

	struct words names =
		words_between(option_text(job->arguments, &ONLY_OPTION), ONLY_SEPARATORS);
	struct catalog catalog = open_catalog(job);
	struct error error = {0};

	catalog_select(&catalog, settings, &error);
	for (size_t i = 0; i < names.count; i++)
		if (!catalog_knows(&catalog, names.list[i]))
			error_set(&error, "--only: no test or suite '%s' is being measured",
				  names.list[i]);
	catalog_free(&catalog);
	words_free(&names);
	die_on(&error);
}

const struct option SCALE_OPTION = {
	"--scale",          "N",      "estimate contention for this many CPUs (default: 64)",
	parse_whole_option, .low = 2, .high = 65536};

struct compare_options compare_options_of(const struct job *job)
{
	return (struct compare_options){
		.margin_percent = option_number(job->arguments, &MARGIN_OPTION, NAN),
		.scale = option_whole(job->arguments, &SCALE_OPTION),
		.across_machines = option_given(job->arguments, &ACROSS_MACHINES_OPTION) != NULL,
		.same_kernel = option_given(job->arguments, &SAME_KERNEL_OPTION) != NULL,
		.strictness = {option_number(job->arguments, &FAIL_OVER_OPTION, INFINITY),
			       option_given(job->arguments, &STRICT_OPTION) != NULL},
		.baseline = job->baseline,
		.only = option_text(job->arguments, &ONLY_OPTION),
		.command = job->command,
		.new_side_chooses =
			job->arguments->command != &COMPARE_COMMAND &&
			(job->settings.name_count > 0 || job->settings.copy_count_count > 0),
	};
}

struct comparison *make_comparison(const struct run_set sides[SIDES],
				   const struct compare_options *options)
{
	struct error error = {0};
	struct comparison *const comparison = compare_runs(sides, options, &error);

	die_on(&error);
	return comparison;
}

bool show_comparison(const struct comparison *comparison, const struct job *job)
{
	struct output output = output_to(stdout, job);

	if (comparison->change_count == 0) {
		if (comparison_is_flawed(comparison))
			complain_of(&comparison->warnings, "");
		complain("nothing to compare: the two sides share no result at any copy count");
		return false;
	}

	const struct comparison changed = comparison_of_changed(comparison);

	result_is_printed();
	job->format->comparison(option_given(job->arguments, &CHANGED_OPTION) != NULL ? &changed
										      : comparison,
				&output);
	free(changed.changes);
	flush_output(stdout, "standard output");
	return true;
}

int print_comparison(const struct run_set sides[SIDES], const struct job *job)
{
	const struct run *const first = sides[OLD].runs[0];
	struct compare_options options = compare_options_of(job);

	if (job->given_baseline == NULL && first->origin != NULL && first->baseline != NULL)
		options.baseline = first->baseline;

	struct comparison *const comparison = make_comparison(sides, &options);
	const int status =
		show_comparison(comparison, job) ? comparison_status(comparison) : EXIT_TROUBLE;

	comparison_free(comparison);
	return status;
}

static int run_compare(const struct job *job)
{
	const struct arguments *const arguments = job->arguments;
	const struct given_option *const versus = option_given(arguments, &VERSUS_OPTION);
	const size_t old_count = versus != NULL ? versus->operands_before : 1;
	struct run_set sides[SIDES] = {{0}};

	if (old_count == 0 || arguments->operand_count <= old_count ||
	    (versus == NULL && arguments->operand_count != SIDES))
		die("compare takes OLD NEW, or OLD... --vs NEW... (each a run file, a folder or a "
		    "label)");
	for (size_t i = 0; i < arguments->operand_count; i++)
		run_set_add(&sides[i < old_count ? OLD : NEW], arguments->operands[i],
			    job->results);

	const int status = print_comparison(sides, job);

	run_set_free(&sides[OLD]);
	run_set_free(&sides[NEW]);
	return status;
}

static const struct option *const COMPARE_OPTIONS[] = {&VERSUS_OPTION,      JUDGING_OPTIONS,
						       &SAME_KERNEL_OPTION, VERDICT_OPTIONS,
						       REPORTING_OPTIONS,   NULL};

const struct command COMPARE_COMMAND = {
	.name = "compare",
	.operands = "OLD NEW",
	.summary = "judge runs: each a file, a folder or a label",
	.statuses = VERDICT_STATUSES,
	.options = COMPARE_OPTIONS,
	.content = CONTENT_COMPARISON,
	.run = run_compare,
};
