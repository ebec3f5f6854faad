#include "cli/command.h"

#include "base/files.h"
#include "render/format.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static double parse_day(const struct option *option, const char *value)
{
	struct tm day = {.tm_isdst = -1};
	const char *const rest = strptime(value, "%Y-%m-%d", &day);
	const int day_of_month = day.tm_mday;
	const time_t midnight = rest != NULL && *rest == '\0' ? mktime(&day) : -1;

	if (midnight < 0 || day.tm_mday != day_of_month)
		die("%s takes a day such as 2026-03-31, not '%s'", option->name, value);
	return 1000 * (double)midnight;
}

static const struct option SINCE_OPTION = {
	"--since", "DAY", "--fail-over accepts the losses up to this day", .parse = parse_day};

static int pass_gate(const struct history *history, const struct job *job)
{
	const struct gate_options options = {option_number(job->arguments, &FAIL_OVER_OPTION, NAN),
					     option_whole(job->arguments, &SINCE_OPTION),
					     1000 * (uint64_t)time(NULL)};
	struct gate gate = gate_of(history, &options);
	const int status = notes_have_defect(&gate.remarks, DEFECT_FAILURE) ? EXIT_TROUBLE
			   : gate.losses.count > 0                          ? EXIT_REGRESSION
									    : EXIT_SUCCESS;

	complain_of(&gate.losses, "");
	complain_of(&gate.remarks, "");
	notes_free(&gate.losses);
	notes_free(&gate.remarks);
	return status;
}

static int run_history(const struct job *job)
{
	const bool is_gate = option_given(job->arguments, &FAIL_OVER_OPTION) != NULL;

	if (!is_gate && option_given(job->arguments, &SINCE_OPTION) != NULL)
		die("--since needs --fail-over");
	if (job->arguments->operand_count != 1)
		die("history takes one folder of run files, or a label, such as: history %s",
		    job->results);

	const char *const word = job->arguments->operands[0];
	char *const folder =
		is_folder(word) ? text_copy(word) : text_format("%s/%s", job->results, word);

	if (*word == '\0' || !is_folder(folder))
		die("'%s' is no folder, and no label in %s", word, job->results);

	struct error error = {0};
	struct history history = history_of(folder, job->baseline, &error);

	die_on(&error);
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

	const int status = is_gate ? pass_gate(&history, job) : EXIT_SUCCESS;

	history_free(&history);
	free(folder);
	return status;
}

static const struct option *const HISTORY_OPTIONS[] = {&FORMAT_OPTION, &FAIL_OVER_OPTION,
						       &SINCE_OPTION, NULL};

const struct command HISTORY_COMMAND = {
	.name = "history",
	.operands = "DIR",
	.summary = "each test over time, and where its level changed",
	.options = HISTORY_OPTIONS,
	.content = CONTENT_HISTORY,
	.statuses = "1 the newest run lost more than --fail-over",
	.run = run_history,
};
