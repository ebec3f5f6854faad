#include "cli/commands.h"

#include "base/apart.h"
#include "base/text.h"
#include "cli/destination.h"
#include "import/importer.h"
#include "model/run/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct errand {
	const char *path;
	const char *folder;
	const struct baseline *baseline; /* or NULL */
};

static void save(struct writer *file, struct destination destination)
{
	file->descriptor = destination.descriptor;
	if (!writer_flush(file)) {
		const int error = errno;

		unlink(destination.run_file);
		die("cannot write %s: %s", destination.run_file, strerror(error));
	}

	struct run *const run = run_read(destination.run_file);

	puts(destination.run_file);
	import_complain(run);
	run_free(run);
	destination_free(&destination);
}

static void import_file(const void *context)
{
	const struct errand *const errand = context;
	struct source *const source = text_equal(errand->path, "-")
					      ? source_from(STDIN_FILENO, "input", UINT64_MAX)
					      : source_open(errand->path, UINT64_MAX);
	struct transcript text = {0};
	struct writer file = {0};
	uint64_t number = 0;

	while (text.flaw == NULL && source_next(source)) {
		if (source->reader.number == 1 &&
		    text_starts_with(source->line.text, RUN_FIRST_RECORD " "))
			die("%s is a run file already", source->path);
		transcript_add(&text, source);
	}

	struct importer *const importer = importer_start(&text, source->path);

	importer->baseline = errand->baseline;
	while (importer_next(importer, &file))
		save(&file, destination_after(errand->folder, source->path, &number));
	if (importer->count == 0)
		die("%s: no report found: %s", source->path, importer->reason);
	importer_free(importer);
	writer_free(&file);
	transcript_free(&text);
	source_close(source);
}

int command_import(const struct job *job)
{
	const struct options *const options = job->options;
	const char *const label = options->settings.label;
	bool succeeded = true;

	if (options->settings.name_count == 0)
		die("import needs a file with BYTE, UnixBench or kindex reports, or - for standard "
		    "input");

	char *const folder = options->run_file != NULL ? text_copy(options->run_file)
			     : label != NULL           ? text_format("%s/%s", job->results, label)
						       : text_copy(job->results);

	for (size_t i = 0; i < options->settings.name_count; i++) {
		const struct errand errand = {options->settings.names[i], folder,
					      options->baseline != NULL ? job->baseline : NULL};

		succeeded &= apart_wait(apart_start(import_file, &errand), errand.path);
	}
	free(folder);
	return succeeded ? EXIT_SUCCESS : EXIT_TROUBLE;
}
