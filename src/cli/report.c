#include "cli/commands.h"

#include "base/files.h"
#include "import/open.h"
#include "judge/analyse/notes.h"
#include "judge/index/index.h"
#include "render/exports.h"
#include "render/html/pages.h"
#include "render/json.h"
#include "render/lmbench.h"
#include "render/side_by_side.h"

#include <stdlib.h>

struct report *make_report(const struct run *run, const struct run *leader, const struct job *job)
{
	const bool carried = job->options->baseline == NULL && leader->baseline != NULL;
	struct report *const report =
		report_analyse(run, carried ? leader->baseline : job->baseline);

	index_report(report, job->root);
	notes_add(report);
	return report;
}

void print_reports(struct report *const *reports, size_t count, const struct job *job)
{
	static void (*const RENDERERS[FORMATS])(struct report *const *, size_t, FILE *) = {
		[FORMAT_JSON] = render_json,       [FORMAT_HTML] = render_html,
		[FORMAT_CSV] = render_csv,         [FORMAT_JUNIT] = render_junit,
		[FORMAT_TAP] = render_tap,         [FORMAT_LMBENCH] = render_lmbench,
		[FORMAT_GOBENCH] = render_gobench, [FORMAT_GITHUB] = render_github,
	};
	const enum format format = job->options->format;

	if (RENDERERS[format] != NULL)
		RENDERERS[format](reports, count, stdout);
	else if (format == FORMAT_TEXT && count > 1)
		render_side_by_side(reports, count, stdout);
	else
		for (size_t i = 0; i < count; i++)
			render_classic(reports[i],
				       format == FORMAT_TEXT ? LAYOUT_UNIXBENCH : LAYOUT_BYTE_3_11,
				       job->options->detail, job->root, stdout);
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

int command_report(const struct job *job)
{
	const size_t count = job->options->settings.name_count;

	if (count == 0)
		die("report needs a run file (runs are saved in %s)", job->results);

	struct run **const runs = allocate(count, sizeof(struct run *));
	struct report **const reports = allocate(count, sizeof(struct report *));
	bool flawed = false;

	for (size_t i = 0; i < count; i++) {
		runs[i] = open_run(job->options->settings.names[i]);
		reports[i] = make_report(runs[i], runs[0], job);
	}
	print_reports(reports, count, job);
	for (size_t i = 0; i < count; i++) {
		flawed |= complain_if_flawed(runs[i]);
		report_free(reports[i]);
		run_free(runs[i]);
	}
	free(reports);
	free(runs);
	return flawed ? EXIT_TROUBLE : EXIT_SUCCESS;
}
