#include "cli/commands.h"

#include "analyse/notes.h"
#include "base/files.h"
#include "index/index.h"
#include "render/json.h"
#include "render/side_by_side.h"

#include <stdlib.h>

struct report *make_report(const struct run *run, const struct baseline *baseline,
			   const struct places *places)
{
	struct report *const report = report_analyse(run, baseline);

	index_report(report, places->root);
	notes_add(report);
	return report;
}

void print_reports(struct report *const *reports, size_t count, const struct options *options,
		   const struct places *places)
{
	if (options->format == FORMAT_JSON)
		render_json(reports, count, stdout);
	else if (options->format == FORMAT_TEXT && count > 1)
		render_side_by_side(reports, count, stdout);
	else
		for (size_t i = 0; i < count; i++)
			render_classic(reports[i],
				       options->format == FORMAT_TEXT ? LAYOUT_UNIXBENCH
								      : LAYOUT_BYTE_3_11,
				       options->detail, places->root, stdout);
	flush_output(stdout, "standard output");
}

static bool complain_if_flawed(const struct run *run)
{
	if (run->incomplete != NULL)
		complain("%s: the run is incomplete: %s", run->path, run->incomplete);
	else if (run_has_failure(run))
		complain("%s: a test failed in this run", run->path);
	return run->incomplete != NULL || run_has_failure(run);
}

int command_report(const struct options *options, const struct places *places)
{
	const size_t count = options->settings.name_count;

	if (count == 0)
		die("report needs a run file (runs are saved in %s)", places->results);

	struct run **const runs = allocate(count, sizeof(struct run *));
	struct report **const reports = allocate(count, sizeof(struct report *));
	struct baseline *loaded = NULL;
	bool flawed = false;

	for (size_t i = 0; i < count; i++)
		runs[i] = run_read(options->settings.names[i]);
	if (options->baseline != NULL || runs[0]->baseline == NULL)
		loaded = shelf_load(&places->shelf, options->baseline != NULL ? options->baseline
									      : DEFAULT_BASELINE);
	for (size_t i = 0; i < count; i++)
		reports[i] =
			make_report(runs[i], loaded != NULL ? loaded : runs[0]->baseline, places);
	print_reports(reports, count, options, places);
	for (size_t i = 0; i < count; i++) {
		flawed |= complain_if_flawed(runs[i]);
		report_free(reports[i]);
		run_free(runs[i]);
	}
	baseline_free(loaded);
	free(reports);
	free(runs);
	return flawed ? EXIT_TROUBLE : EXIT_SUCCESS;
}
