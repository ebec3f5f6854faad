#include "cli/command.h"

#include "base/files.h"
#include "base/text.h"
#include "render/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const struct option OUTPUT_OPTION = {"-o", "FILE", .help = "the run file to write"};
const struct option ON_OPTION = {"--on", "TARGET", .help = "where to measure (default: local)"};

/* An earlier one moves aside. */
static FILE *open_report_file(const char *path)
{
	struct error error = {0};
	struct stat named;

	if (stat(path, &named) == 0 && S_ISREG(named.st_mode))
		move_aside(path, &error);
	die_on(&error);

	FILE *const stream = fopen(path, "w");

	if (stream == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	return stream;
}

/* Half a report is worse than none, since the run file can give it again. */
static void close_report_file(FILE *stream, const char *path)
{
	struct stat named;

	if (fflush(stream) != 0 || ferror(stream)) {
		const int error = errno;

		if (lstat(path, &named) == 0 && S_ISREG(named.st_mode))
			unlink(path);
		die("cannot write %s: %s", path, strerror(error));
	}
	close_output(stream, path);
}

static struct destination choose_destination(const struct side *side, const char *suffix,
					     const struct job *job)
{
	const char *const given = option_text(job->arguments, &OUTPUT_OPTION);
	const char *const label = side->label;
	const char *const name = environment_text("UB_OUTPUT_FILE_NAME");
	char *const folder = text_format("%s%s%s", job->results, label != NULL ? "/" : "",
					 label != NULL ? label : "");
	struct error error = {0};
	char *path = NULL;

	if (given != NULL) {
		const size_t stem = strlen(given) -
				    (text_ends_with(given, RUN_SUFFIX) ? strlen(RUN_SUFFIX) : 0);

		path = text_format("%.*s%s%s", (int)stem, given, suffix, given + stem);
	} else if (name != NULL) {
		make_folder(folder, &error);
		path = text_format("%s/%s%s.run", folder, name, suffix);
	}

	const struct destination destination =
		path != NULL ? destination_named(path, &error)
			     : destination_numbered(folder, side->host, &error);

	free(path);
	free(folder);
	die_on(&error);
	return destination;
}

static void attach(struct side *side, const struct destination *destination, const struct job *job)
{
	writer_simple(&side->file, "command", "text", job->command_line);
	if (job->given_baseline != NULL)
		baseline_write_records(job->baseline, &side->file);
	side->file.descriptor = destination->descriptor;
	side->file_name = destination->run_file;
}

struct destination recording_begin(struct side *side, const char *suffix, const struct job *job)
{
	const struct destination destination = choose_destination(side, suffix, job);

	attach(side, &destination, job);
	return destination;
}

static void save_console(int console, const char *stem)
{
	char *const path = text_format("%s.console", stem);
	FILE *const log = open_report_file(path);

	copy_to_stream(console, log);
	close_report_file(log, path);
	free(path);
}

struct run *recording_end(struct side *side, const struct destination *destination)
{
	if (side->file_failed)
		destination_drop_if_useless(destination);
	else if (side->link->console >= 0)
		save_console(side->link->console, destination->stem);
	side_close(side);
	return side->file_failed ? NULL : read_saved_run(side->file_name);
}

struct run *record_alone(struct side *side, const struct target *target, const char *path,
			 const struct job *job)
{
	struct error error = {0};
	const bool opened = side_open(side, target, target->settings, &error);

	die_on(&error);
	if (!opened)
		return NULL;

	struct destination destination = destination_named(path, &error);

	die_on(&error);
	attach(side, &destination, job);
	schedule_run(side, 1, NULL);

	struct run *const run = recording_end(side, &destination);

	destination_free(&destination);
	return run;
}

static void save_report(struct report *report, const struct format *format, const char *stem,
			const char *suffix, const struct job *job)
{
	char *const path = text_format("%s%s", stem, suffix);
	struct output output = output_to(open_report_file(path), job);

	format->reports(&report, 1, &output);
	if (error_is_set(&output.error))
		unlink(path);
	die_on(&output.error);
	close_report_file(output.file, path);
	free(path);
}

static void save_reports(struct report *report, const char *stem, const struct job *job)
{
	const char *const wants_csv = environment_text("UB_OUTPUT_CSV");

	if (option_text(job->arguments, &OUTPUT_OPTION) == NULL) {
		save_report(report, &TEXT_FORMAT, stem, "", job);
		save_report(report, &HTML_FORMAT, stem, ".html", job);
	}
	if (wants_csv == NULL || strcasecmp(wants_csv, "true") != 0)
		return;
	if (is_count(&report->run->kind))
		complain("no CSV is saved: it has no units, so counts would pass for rates");
	else
		save_report(report, &UNIXBENCH_CSV_FORMAT, stem, ".csv", job);
}

void recording_save(const struct run *run, struct destination *destination, const struct job *job)
{
	if (run != NULL) {
		struct report *const report = make_report(run, run, job);

		save_reports(report, destination->stem, job);
		report_free(report);
		if (!job->settings.quiet)
			fprintf(stderr, "Saved as %s\n", destination->run_file);
	}
	destination_free(destination);
}

void recording_save_failure(const char *folder, const char *name, const char *cause)
{
	char *const path = text_format("%s/%s" FAILURE_SUFFIX, folder, name);
	FILE *const file = open_report_file(path);

	fprintf(file, "%s\n", cause);
	close_output(file, path);
	free(path);
}
