#include "cli/command.h"

#include "base/files.h"
#include "render/format.h"

#include <stdlib.h>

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
	history_free(&history);
	free(folder);
	return EXIT_SUCCESS;
}

static const struct option *const HISTORY_OPTIONS[] = {&FORMAT_OPTION, NULL};

const struct command HISTORY_COMMAND = {
	.name = "history",
	.operands = "DIR",
	.summary = "each test over time, and where its level changed",
	.options = HISTORY_OPTIONS,
	.content = CONTENT_HISTORY,
	.run = run_history,
};
