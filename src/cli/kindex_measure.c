/* The measuring half alone, for a board with nothing but libc. It prints a run file whose lines
 * are framed, so that they survive a console. */
#include "base/self.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/startup.h"
#include "measure/schedule/schedule.h"

#include <stdlib.h>
#include <unistd.h>

static int measure(const struct options *options, const char *invoked_as)
{
	char folder[FOLDER_BYTES];
	const struct target target = {.name = "local", .kind = &LOCAL_TARGET, .programs = folder};
	struct side side = {
		.file = {.descriptor = STDOUT_FILENO, .framed = true},
		.file_name = "standard output",
		.label = options->settings.label,
	};

	if (!find_own_folder(invoked_as, folder))
		die("cannot tell which folder kindex-measure is in (call it by its path)");
	interruption_catch();
	open_side(&side, &target, &options->settings);

	const bool succeeded = schedule_alone(&side);

	side_close(&side);
	return succeeded ? EXIT_SUCCESS : EXIT_TROUBLE;
}

int main(int count, char **words)
{
	struct options options;
	int status = EXIT_SUCCESS;

	startup();
	options_parse(&options, COMMAND_MEASURE_ONLY, count, words);
	if (options.help) {
		puts("usage: kindex-measure [OPTIONS] [TEST|SUITE...]\n\n"
		     "Prints a run file. Give it, or a console log with it, to 'kindex report'.\n");
		options_print_help(true, stdout);
	} else if (options.version) {
		puts("kindex " KINDEX_VERSION);
	} else {
		status = measure(&options, words[0]);
	}
	options_free(&options);
	close_output(stdout, "standard output");
	return status;
}
