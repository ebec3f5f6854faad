#include "cli/commands.h"

#include "base/files.h"
#include "base/interruption.h"
#include "base/text.h"
#include "cli/destination.h"
#include "index/index.h"
#include "render/unixbench_csv.h"
#include "schedule/schedule.h"

#include <stdlib.h>
#include <strings.h>

static struct destination choose_destination(const struct options *options,
					     const struct places *places, const char *host)
{
	if (options->run_file != NULL)
		return destination_named(options->run_file);

	const char *const label = options->settings.label;
	const char *const name = environment_text("UB_OUTPUT_FILE_NAME");
	char *const folder = label != NULL ? text_format("%s/%s", places->results, label)
					   : text_copy(places->results);
	struct destination destination;

	if (name != NULL) {
		char *const path = text_format("%s/%s.run", folder, name);

		make_folder(folder);
		destination = destination_named(path);
		free(path);
	} else {
		destination = destination_numbered(folder, host);
	}
	free(folder);
	return destination;
}

static void save_reports(const struct report *report, const struct options *options,
			 const struct places *places, const char *stem)
{
	const char *const wants_csv = environment_text("UB_OUTPUT_CSV");

	if (options->run_file == NULL) {
		FILE *const text = destination_open_report(stem);

		render_classic(report, LAYOUT_UNIXBENCH, options->detail, places->root, text);
		close_output(text, stem);
	}
	if (wants_csv != NULL && strcasecmp(wants_csv, "true") == 0) {
		char *const path = text_format("%s.csv", stem);
		FILE *const csv = destination_open_report(path);

		render_unixbench_csv(report, csv);
		close_output(csv, path);
		free(path);
	}
}

/* From the file, as `report` would, so that both print the same. */
static void report_run(const struct destination *destination, const struct baseline *baseline,
		       const struct options *options, const struct places *places)
{
	struct run *const run = run_read(destination->run_file);
	struct report *report =
		make_report(run, run->baseline != NULL ? run->baseline : baseline, places);

	print_reports(&report, 1, options, places);
	save_reports(report, options, places, destination->stem);
	report_free(report);
	run_free(run);
}

int command_measure(const struct options *options, const struct places *places)
{
	struct baseline *const baseline = shelf_load(
		&places->shelf, options->baseline != NULL ? options->baseline : DEFAULT_BASELINE);
	struct side side = {0};

	index_check_tools(places->root);
	side_open(&side, &places->target, &options->settings);
	if (options->baseline != NULL)
		baseline_write_records(baseline, &side.file);
	interruption_catch();

	struct destination destination = choose_destination(options, places, side.host);

	side.file.descriptor = destination.descriptor;
	side.file_name = destination.run_file;

	const bool succeeded = schedule_run(&side);
	const bool saved = !side.file_failed;

	side_close(&side);
	if (saved) {
		report_run(&destination, baseline, options, places);
		if (!options->settings.quiet)
			fprintf(stderr, "\nSaved as %s\n", destination.run_file);
	}
	destination_free(&destination);
	baseline_free(baseline);
	return succeeded ? EXIT_SUCCESS : EXIT_TROUBLE;
}
