#include "cli/recording.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/target/console.h"
#include "render/html/pages.h"
#include "render/unixbench_csv.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct destination choose_destination(const struct side *side, const char *suffix,
					     const struct job *job)
{
	const char *const given = job->options->run_file;
	const char *const label = side->label;
	const char *const name = environment_text("UB_OUTPUT_FILE_NAME");
	char *const folder = text_format("%s%s%s", job->results, label != NULL ? "/" : "",
					 label != NULL ? label : "");
	char *path = NULL;

	if (given != NULL) {
		const size_t stem =
			strlen(given) - (text_ends_with(given, ".run") ? strlen(".run") : 0);

		path = text_format("%.*s%s%s", (int)stem, given, suffix, given + stem);
	} else if (name != NULL) {
		make_folder(folder);
		path = text_format("%s/%s%s.run", folder, name, suffix);
	}

	const struct destination destination =
		path != NULL ? destination_named(path) : destination_numbered(folder, side->host);

	free(path);
	free(folder);
	return destination;
}

struct destination recording_begin(struct side *side, const char *suffix, const struct job *job)
{
	const struct destination destination = choose_destination(side, suffix, job);

	writer_simple(&side->file, "command", "text", job->command_line);
	if (job->options->baseline != NULL)
		baseline_write_records(job->baseline, &side->file);
	side->file.descriptor = destination.descriptor;
	side->file_name = destination.run_file;
	return destination;
}

static void save_console(int console, const char *stem)
{
	char *const path = text_format("%s.console", stem);
	FILE *const log = destination_open_report(path);

	console_copy(console, log);
	close_output(log, path);
	free(path);
}

struct run *recording_end(struct side *side, const struct destination *destination)
{
	if (side->link->console >= 0)
		save_console(side->link->console, destination->stem);
	side_close(side);
	return side->file_failed ? NULL : run_read(side->file_name);
}

static void save_page(struct report *report, const char *stem)
{
	char *const path = text_format("%s.html", stem);
	FILE *const page = destination_open_report(path);

	render_html(&report, 1, page);
	close_output(page, path);
	free(path);
}

static void save_reports(struct report *report, const char *stem, const struct job *job)
{
	const char *const wants_csv = environment_text("UB_OUTPUT_CSV");

	if (job->options->run_file == NULL) {
		FILE *const text = destination_open_report(stem);

		render_classic(report, LAYOUT_UNIXBENCH, job->options->detail, job->root, text);
		close_output(text, stem);
		save_page(report, stem);
	}
	if (wants_csv == NULL || strcasecmp(wants_csv, "true") != 0)
		return;
	if (report->run->timing == TIMING_COUNTED) {
		complain("no CSV is saved: it has no units, so counts would pass for rates");
	} else {
		char *const path = text_format("%s.csv", stem);
		FILE *const csv = destination_open_report(path);

		render_unixbench_csv(report, csv);
		close_output(csv, path);
		free(path);
	}
}

void recording_save(const struct run *run, struct destination *destination, const struct job *job)
{
	if (run != NULL) {
		struct report *const report = make_report(run, run, job);

		save_reports(report, destination->stem, job);
		report_free(report);
		if (!job->options->settings.quiet)
			fprintf(stderr, "Saved as %s\n", destination->run_file);
	}
	destination_free(destination);
}
