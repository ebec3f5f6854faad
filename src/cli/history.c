#include "cli/command.h"

#include "base/files.h"
#include "render/format.h"
#include "render/words.h"

#include <math.h>
#include <stdlib.h>

static int judge_last_night(const struct history *history, double limit_percent)
{
	struct night night = last_night(history, limit_percent);
	const int status = night.unjudged.count > 0 ? EXIT_TROUBLE
			   : night.loss_count > 0   ? EXIT_REGRESSION
						    : EXIT_SUCCESS;

	for (const struct loss *loss = night.losses;
	     loss != NULL && loss < night.losses + night.loss_count; loss++) {
		char *const name = track_words(loss->host, loss->track);

		complain("%s on %s lost %.1f%% by its %s in the newest run, which is beyond "
			 "--fail-over %g",
			 name, loss->host->runs[0].host, loss->percent, loss->basis, limit_percent);
		free(name);
	}
	for (size_t i = 0; i < night.unjudged.count; i++)
		complain("%s is among the newest, and it failed, is damaged or has no date",
			 night.unjudged.list[i]);
	for (size_t i = 0; i < night.absent.count; i++)
		complain("%s has no run among the newest, and is not judged", night.absent.list[i]);
	night_free(&night);
	return status;
}

static int run_history(const struct job *job)
{
	if (job->arguments->operand_count != 1)
		die("history takes one folder of run files, or a label, such as: history %s",
		    job->results);

	const char *const word = job->arguments->operands[0];
	char *const folder =
		is_folder(word) ? text_copy(word) : text_format("%s/%s", job->results, word);

	if (*word == '\0' || !is_folder(folder))
		die("'%s' is no folder, and no label in %s", word, job->results);

	struct history history = history_of(folder);

	for (size_t i = 0; i < history.errors.count; i++)
		complain("%s", history.errors.list[i]);
	complain_of(&history.notes, "");
	if (history.host_count == 0)
		die("%s has no run file that can be read (the command 'import' makes them of text "
		    "reports)",
		    folder);

	struct output output = output_to(stdout, job);

	job->format->history(&history, &output);
	fflush(stdout);

	const double limit_percent = option_number(job->arguments, &FAIL_OVER_OPTION, NAN);
	const int status =
		isnan(limit_percent) ? EXIT_SUCCESS : judge_last_night(&history, limit_percent);

	history_free(&history);
	free(folder);
	return status;
}

static const struct option *const HISTORY_OPTIONS[] = {&FORMAT_OPTION, &FAIL_OVER_OPTION, NULL};

const struct command HISTORY_COMMAND = {
	.name = "history",
	.operands = "DIR",
	.summary = "each test over time, and where its level changed",
	.options = HISTORY_OPTIONS,
	.content = CONTENT_HISTORY,
	.statuses = "1 the newest run lost more than --fail-over",
	.run = run_history,
};
