#include "cli/commands.h"

#include "base/files.h"
#include "render/format.h"

#include <stdlib.h>

int command_history(const struct job *job)
{
	const struct options *const options = job->options;

	if (options->settings.name_count != 1)
		die("history takes one folder of run files, or a label, such as: history %s",
		    job->results);

	const char *const word = options->settings.names[0];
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

	struct output output = standard_output(job);

	options->format->history(&history, &output);
	history_free(&history);
	free(folder);
	return EXIT_SUCCESS;
}
