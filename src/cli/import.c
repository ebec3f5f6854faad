#include "cli/command.h"

#include "base/text.h"
#include "import/importer.h"
#include "model/destination.h"
#include "model/run/run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option FOLDER_OPTION = {"-o", "DIR", .help = "the folder for the run files"};
static const struct option SUBFOLDER_OPTION = {"--label", "NAME", "save them in results/NAME/",
					       .parse = parse_label};

static void save(struct writer *file, struct destination destination, struct error *error)
{
	struct run *run = NULL;

	if (destination.descriptor < 0)
		return;
	file->descriptor = destination.descriptor;
	if (writer_flush(file)) {
		run = run_read(destination.run_file, NULL, error);
	} else {
		error_set(error, "cannot write %s: %s", destination.run_file, strerror(errno));
		unlink(destination.run_file);
	}
	if (run != NULL) {
		puts(destination.run_file);
		complain_of_import(run);
	}
	run_free(run);
	destination_free(&destination);
}

/* `baseline` is NULL, or takes the place of the printed one. */
static void import_source(struct source *source, const char *folder,
			  const struct baseline *baseline)
{
	struct error *const error = source->error;
	struct transcript text = {0};
	struct writer file = {0};
	uint64_t number = 0;

	while (text.flaw == NULL && source_next(source)) {
		if (source->reader.number == 1 &&
		    text_starts_with(source->line.text, RUN_FIRST_RECORD " "))
			error_set(error, "%s is a run file already", source->path);
		transcript_add(&text, source);
	}

	struct importer *const importer = importer_start(&text, source->path, error);

	importer->baseline = baseline;
	while (importer_next(importer, &file))
		save(&file, destination_after(folder, source->path, &number, error), error);
	complain_of_passed_over(source->path, &importer->passed_over);
	if (importer->reason != NULL && importer->count == 0)
		error_set(error, "%s: no report found: %s", source->path, importer->reason);
	importer_free(importer);
	writer_free(&file);
	transcript_free(&text);
}

/* One that is refused does not stop the others. */
static bool import_file(const char *path, const char *folder, const struct baseline *baseline)
{
	struct error error = {0};
	struct source *const source =
		text_equal(path, "-") ? source_from(dup(STDIN_FILENO), "input", UINT64_MAX, &error)
				      : source_open(path, TRANSCRIPT_MAX_BYTES, &error);

	if (source != NULL)
		import_source(source, folder, baseline);
	source_close(source);
	fflush(stdout);
	if (error_is_set(&error))
		complain("%s", error.text);
	return source != NULL && !error_is_set(&error);
}

static int run_import(const struct job *job)
{
	const char *const label = job->settings.label;
	const char *const given = option_text(job->arguments, &FOLDER_OPTION);
	bool succeeded = true;

	if (job->arguments->operand_count == 0)
		die("import needs a file with BYTE, UnixBench, lmbench or kindex reports, or - for "
		    "standard input");

	char *const folder = given != NULL   ? text_copy(given)
			     : label != NULL ? text_format("%s/%s", job->results, label)
					     : text_copy(job->results);

	for (size_t i = 0; i < job->arguments->operand_count; i++)
		succeeded &= import_file(job->arguments->operands[i], folder, job->given_baseline);
	free(folder);
	return succeeded ? EXIT_SUCCESS : EXIT_TROUBLE;
}

static const struct option *const IMPORT_OPTIONS[] = {&FOLDER_OPTION, &SUBFOLDER_OPTION,
						      &BASELINE_OPTION, NULL};

const struct command IMPORT_COMMAND = {
	.name = "import",
	.operands = "FILE...",
	.summary = "make run files of BYTE, UnixBench and lmbench reports",
	.options = IMPORT_OPTIONS,
	.run = run_import,
	.reads_standard_input = true,
};
