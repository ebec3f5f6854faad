/* The boots that an earlier run of the same command has left under its label. */
#include "cli/experiment.h"

#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>

static void set_aside(const char *path)
{
	struct error error = {0};

	move_aside(path, &error);
	die_on(&error);
}

/* By seed, since names need not sort as the boots came, and the first has the experiment's own. */
static void add_in_order(struct run_set *set, struct run *run)
{
	size_t place = set->count;

	*APPEND(set->runs, set->count) = run;
	for (; place > 0 && set->runs[place - 1]->seed > run->seed; place--)
		set->runs[place] = set->runs[place - 1];
	set->runs[place] = run;
}

static void recall_file(struct experiment *experiment, int side, const char *path)
{
	struct run *const run = read_saved_run(path);

	if (run->boot_plan.id != experiment->settings.boot_plan.id)
		die("%s is from other targets, tests or settings, or another build of kindex, so "
		    "this experiment cannot go on from it (give another --label)",
		    path);
	if (run->incomplete != NULL || run_has_failure(run)) {
		set_aside(path);
		run_free(run);
		return;
	}
	if (experiment->runs[side].count > 0 &&
	    !run_has_kernel_of(run, experiment->runs[side].runs[0]))
		die("%s is of another kernel than %s (give another --label)", path,
		    experiment->runs[side].runs[0]->path);
	run_drop_slices(run);
	add_in_order(&experiment->runs[side], run);
}

static void recall_side(struct experiment *experiment, int side)
{
	char *const folder =
		text_format("%s/%s", experiment->job->results, experiment->labels[side]);
	char *const marker = text_format("%s/" STOPPED_NAME FAILURE_SUFFIX, folder);
	struct words names = {0};

	claim_folder(folder);
	folder_names(folder, &names);
	for (size_t i = 0; i < names.count; i++) {
		char *const path = text_format("%s/%s", folder, names.list[i]);

		if (text_ends_with(path, RUN_SUFFIX) && !is_empty_file(path))
			recall_file(experiment, side, path);
		free(path);
	}
	unlink(marker);
	words_free(&names);
	free(marker);
	free(folder);
}

void reboots_recall(struct experiment *experiment)
{
	for (int side = OLD; side < SIDES; side++)
		recall_side(experiment, side);
}
