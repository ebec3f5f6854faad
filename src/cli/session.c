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

static struct destination choose_destination(const struct side *side, const char *path_given,
					     const char *suffix, const struct job *job)
{
	const char *const given =
		path_given != NULL ? path_given : option_text(job->arguments, &OUTPUT_OPTION);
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

static void begin_file(struct session *session, size_t number, const struct job *job)
{
	struct side *const side = &session->sides[number];
	struct destination *const destination = &session->destinations[number];
	const char *const suffix = session->suffixes[number];

	*destination = choose_destination(side, session->path, suffix != NULL ? suffix : "", job);
	writer_simple(&side->file, "command", "text", job->command_line);
	if (session->build_inputs != NULL)
		run_write_fact(&side->file, BUILD_INPUTS_FACT, session->build_inputs);
	if (job->given_baseline != NULL)
		baseline_write_records(job->baseline, &side->file);
	side->file.descriptor = destination->descriptor;
	side->file_name = destination->run_file;
}

static void save_console(int console, const char *stem)
{
	char *const path = text_format("%s.console", stem);
	FILE *const log = open_report_file(path);

	copy_to_stream(console, log);
	close_report_file(log, path);
	free(path);
}

static struct run *end_file(struct side *side, const struct destination *destination)
{
	if (side->file_failed)
		destination_drop_if_useless(destination);
	else if (side->link->console >= 0)
		save_console(side->link->console, destination->stem);
	side_close(side);
	return side->file_failed ? NULL : read_saved_run(side->file_name);
}

/* A timed guest boots alone, since it calibrates its clock as it does. */
static bool open_sides(struct session *session)
{
	const struct target *const targets = session->targets;
	struct side *const sides = session->sides;
	const bool together = targets[0].guest.count != NULL;
	struct error error = {0};
	bool opened = true;

	for (size_t i = 0; together && opened && i < session->count; i++)
		opened = side_start(&sides[i], &targets[i], targets[i].settings, &error);
	for (size_t turn = 0; opened && turn < session->count; turn++) {
		/* Neither side is always the one that has had less time to settle. */
		const size_t i = sides[0].boot % 2 == 1 ? turn : session->count - 1 - turn;

		opened = (together ||
			  side_start(&sides[i], &targets[i], targets[i].settings, &error)) &&
			 side_greet(&sides[i], &error);
	}
	opened = opened &&
		 (session->count == 1 || alternate_pair(sides, session->alternation, &error));
	for (size_t i = 0; !opened && i < session->count; i++)
		if (sides[i].link != NULL)
			side_close(&sides[i]);
	die_on(&error);
	return opened;
}

bool session_measure(struct session *session, const struct job *job)
{
	if (!open_sides(session))
		return false;
	for (size_t i = 0; i < session->count; i++)
		begin_file(session, i, job);
	session->has_succeeded = schedule_run(session->sides, session->count, session->alternation);
	for (size_t i = 0; i < session->count; i++)
		session->runs[i] = end_file(&session->sides[i], &session->destinations[i]);
	return true;
}

char *session_failure(const struct session *session, size_t side)
{
	const char *const splat = session->sides[side].boot_splat;

	if (session->runs[side] != NULL)
		return text_format("it boots, but %s", session->runs[side]->incomplete);
	return splat[0] != '\0' ? text_format("it does not boot, and " SPLAT_LEAD "%s", splat)
				: text_copy("it does not boot");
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

void session_end(struct session *session, const struct job *job)
{
	for (size_t i = 0; i < session->count && session->destinations[i].run_file != NULL; i++) {
		if (session->runs[i] != NULL && session->path == NULL) {
			struct report *const report =
				make_report(session->runs[i], session->runs[i], job);

			save_reports(report, session->destinations[i].stem, job);
			report_free(report);
			if (!job->settings.quiet)
				fprintf(stderr, "Saved as %s\n", session->destinations[i].run_file);
		}
		destination_free(&session->destinations[i]);
	}
}

void save_failure(const char *folder, const char *name, const char *cause)
{
	char *const path = text_format("%s/%s" FAILURE_SUFFIX, folder, name);
	FILE *const file = open_report_file(path);

	fprintf(file, "%s\n", cause);
	close_output(file, path);
	free(path);
}
