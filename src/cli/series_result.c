/* How `series` and `check` end. */
#include "cli/command.h"

#include "base/files.h"
#include "base/signals.h"

#include <stdlib.h>

const struct option EVERYTHING_OPTION = {"-v", .help = "show every test and function that moved"};

char *shared_file(const char *name)
{
	char *const path = text_format("%s/share/%s", environment_text("KINDEX_ROOT"), name);
	char *const real = realpath(path, NULL);

	if (real == NULL)
		return path;
	free(path);
	return real;
}

void print_series(struct patch_series *series, const struct job *job, FILE *file)
{
	struct output output = output_to(file, job);
	char *const starter = shared_file("repro.c");

	series->starter = starter;
	series->is_strict = option_given(job->arguments, &STRICT_OPTION) != NULL;
	result_is_printed();
	job->format->series(series, &output);
	flush_output(file, file == stdout ? "standard output" : "the result");
	free(starter);
}

int series_status(const struct patch_series *series)
{
	if (series_has_splat(series)) {
		complain("a kernel of the series reported a fault");
		return EXIT_TROUBLE;
	}
	if (series_has_one_image(series)) {
		complain("every commit gave the same image, so nothing was compared");
		return EXIT_TROUBLE;
	}
	if (!series_is_whole(series)) {
		complain(interrupted() ? "the series was interrupted"
				       : "the total is not of the whole range and every test");
		return EXIT_TROUBLE;
	}
	int status = series_verdict(series) == VERDICT_SLOWER ? EXIT_REGRESSION
		     : series->total.comparison != NULL
			     ? comparison_status(series->total.comparison)
			     : EXIT_SUCCESS;

	if (status == EXIT_SUCCESS && series->is_strict &&
	    series_verdict(series) == VERDICT_UNTESTED)
		status = EXIT_INCONCLUSIVE;
	for (size_t i = 0; i < series->done && status == EXIT_SUCCESS; i++)
		if (series->commits[i].cost.comparison != NULL &&
		    complain_of_plain_losses(series->commits[i].cost.comparison))
			status = EXIT_INCONCLUSIVE;
	return status;
}
