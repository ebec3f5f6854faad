#include "cli/commands.h"

#include "render/format.h"

#include <stdlib.h>

enum { EXIT_REGRESSION = 1, EXIT_INCONCLUSIVE = 3 };

static int exit_status(const struct comparison *comparison, const struct options *options)
{
	bool regressed = comparison->verdict == VERDICT_SLOWER;

	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];

		if (change_is_beyond_limit(comparison, change)) {
			complain("%s lost an estimated %.1f%%, which is beyond --fail-over %g",
				 change->test, -change_percent(change), options->fail_over_percent);
			regressed = true;
		}
	}
	if (comparison->flawed) {
		complain("the comparison is not whole: see its warnings");
		return EXIT_TROUBLE;
	}
	if (regressed)
		return EXIT_REGRESSION;
	return options->strict && comparison->verdict == VERDICT_INCONCLUSIVE ? EXIT_INCONCLUSIVE
									      : EXIT_SUCCESS;
}

struct judging judging_for(const struct job *job)
{
	return (struct judging){job->options->margin_percent,
				job->options->across_machines,
				{job->options->fail_over_percent, job->options->strict},
				job->baseline,

				job->command,
				0};
}

struct comparison *make_comparison(const struct run_set sides[SIDES], const struct judging *judging)
{
	struct error error = {0};
	struct comparison *const comparison = compare_runs(sides, judging, &error);

	die_on(&error);
	return comparison;
}

bool show_comparison(const struct comparison *comparison, const struct job *job)
{
	struct output output = standard_output(job);

	if (comparison->change_count == 0) {
		if (comparison->flawed)
			complain_of(&comparison->warnings, "");
		complain("nothing to compare: the two sides share no result at any copy count");
		return false;
	}
	job->options->format->comparison(comparison, &output);
	flush_output(stdout, "standard output");
	return true;
}

int print_comparison(const struct run_set sides[SIDES], const struct job *job)
{
	const struct run *const first = sides[OLD].runs[0];
	struct judging judging = judging_for(job);

	if (job->options->baseline == NULL && first->origin != NULL && first->baseline != NULL)
		judging.baseline = first->baseline;

	struct comparison *const comparison = make_comparison(sides, &judging);
	const int status = show_comparison(comparison, job) ? exit_status(comparison, job->options)
							    : EXIT_TROUBLE;

	comparison_free(comparison);
	return status;
}

int command_compare(const struct job *job)
{
	const struct settings *const operands = &job->options->settings;
	const size_t old_count = job->options->has_vs ? job->options->names_before_vs : 1;
	struct run_set sides[SIDES] = {{0}};

	if (old_count == 0 || operands->name_count <= old_count ||
	    (!job->options->has_vs && operands->name_count != SIDES))
		die("compare takes OLD NEW, or OLD... --vs NEW... (each a run file, a folder or a "
		    "label)");
	for (size_t i = 0; i < operands->name_count; i++)
		run_set_add(&sides[i < old_count ? OLD : NEW], operands->names[i], job->results);

	const int status = print_comparison(sides, job);

	run_set_free(&sides[OLD]);
	run_set_free(&sides[NEW]);
	return status;
}
