/* `series`: builds and measures each commit of a range. What it has measured is kept by commit, so
 * the same command goes on where it stopped. */
#include "cli/command.h"

#include "base/files.h"
#include "base/io.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/booted.h"
#include "cli/series_store.h"
#include "measure/target/reboot.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPERANDS = 2, MOST_BOOTS = 1000, TIMED_BOOTS = 3 };

static const struct option BUILD_OPTION = {"--build", "COMMAND",
					   .help = "makes the kernel; it runs in the worktree",
					   .once = " (join commands with &&)"};
static const struct option BOOTS_OPTION = {
	"--boots",          "N",      "boots of each commit (default: 1; timed: 3)",
	parse_whole_option, .low = 1, .high = MOST_BOOTS};

struct work {
	const struct job *job;
	struct settings settings;
	struct target target;
	struct checkout checkout;
	struct build build;
	struct series_store store;
	uint64_t boots;
	char *image; /* from the current folder unless it lies outside the checkout; NULL if the
			build puts the kernel in place */
	const struct run *last_boot; /* of the last commit that worked, or NULL */
};

/* The rest of an absolute path that leads through `top`, by whatever links; or NULL. */
static char *path_below(const char *path, const char *top)
{
	for (const char *slash = strrchr(path, '/'); slash > path; slash--) {
		char *const folder =
			*slash == '/' ? text_format("%.*s", (int)(slash - path), path) : NULL;
		char *const real = folder != NULL ? realpath(folder, NULL) : NULL;
		const bool is_top = text_equal(real, top);

		free(folder);
		free(real);
		if (is_top)
			return text_copy(slash);
	}
	return NULL;
}

/* Whether the build is told, by an absolute path, to work in a folder below the current one that
 * holds the image. */
static bool is_built_in_place(const struct build *build, const char *image)
{
	char *const here = realpath(".", NULL);
	bool is = false;

	for (size_t i = 0; i < build->outputs.count; i++) {
		char *const output = build->outputs.list[i][0] == '/'
					     ? realpath(build->outputs.list[i], NULL)
					     : NULL;
		char *const below = output != NULL ? path_below(image, output) : NULL;

		is |= below != NULL && here != NULL && !text_starts_with(here, output);
		free(below);
		free(output);
	}
	free(here);
	return is;
}

/* A path in the checkout means the same place in the worktree. */
static char *image_to_build(const char *image, const char *command, const struct checkout *checkout)
{
	struct build plain = build_of(command, NULL);
	char *const inside = image[0] == '/' && !is_built_in_place(&plain, image)
				     ? path_below(image, checkout->top)
				     : NULL;
	char *path = NULL;

	build_free(&plain);
	if (inside == NULL)
		return text_copy(image);
	for (const char *slash = strchr(checkout->prefix, '/'); slash != NULL;
	     slash = strchr(slash + 1, '/'))
		join_onto(&path, "", "../");
	join_onto(&path, "", inside + strspn(inside, "/"));
	free(inside);
	return path;
}

static struct work prepare_work(const struct job *job)
{
	struct work work = {.job = job, .settings = job->settings};

	if (job->settings.name_count < OPERANDS ||
	    option_given(job->arguments, &BUILD_OPTION) == NULL)
		die("series takes a range, a target and a build, such as: series v6.12..HEAD "
		    "kernel:arch/x86/boot/bzImage --build 'make -j8 bzImage'");
	work.target = open_target(job->settings.names[1], NULL, job);
	if (!work.target.kind->is_guest && !work.target.kind->reboots)
		die("series needs a kernel: or reboot: target, and '%s' is neither",
		    work.target.name);
	if (!work.target.kind->reboots && option_given(job->arguments, &SAME_KERNEL_OPTION) != NULL)
		die("--same-kernel needs a reboot: target");
	work.boots = (uint64_t)option_number(job->arguments, &BOOTS_OPTION,
					     work.target.kind->is_guest ? 1 : TIMED_BOOTS);
	work.settings.names += OPERANDS;
	work.settings.name_count -= OPERANDS;
	return work;
}

/* Gives why it failed, on the heap, or NULL. */
static char *build_commit(struct work *work, const struct commit *commit)
{
	const struct worktree *const tree = worktree_open(&work->checkout, commit->id, work->job);
	char *const log_path = store_path(&work->store, commit, "build.log");
	int log = open(log_path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	char **const image = &work->target.operands.list[0];

	if (log < 0)
		die("cannot write %s: %s", log_path, strerror(errno));
	if (work->image != NULL) {
		free(*image);
		*image = path_from(tree->folder, work->image);
	}
	store_before_build(&work->store);
	worktree_switch(commit->id, work->store.configs, work->store.config_count);

	const enum build_result result =
		is_folder(tree->folder) ? build_run(&work->build, tree->folder,
						    work->image != NULL ? *image : NULL, log)
					: BUILD_FAILED;
	char *const failure = result == BUILD_DONE ? NULL
			      : result == BUILD_MADE_NOTHING
				      ? text_format("the build made no %s%s (see %s)",
						    access(*image, F_OK) == 0 ? "new " : "",
						    work->image, log_path)
				      : text_format("it does not build (see %s)", log_path);

	close_once(&log);
	free(log_path);
	store_after_build(&work->store);
	worktree_require();
	if (result == BUILD_KILLED && !interrupted())
		die("the build of %.12s was killed; the same command goes on from there",
		    commit->id);
	store_before_boot(&work->store);
	return failure;
}

/* Gives why that is not the commit's kernel, or NULL. */
static const char *stranger_in(const struct work *work, const struct commit *commit,
			       const struct run *run)
{
	if (!work->target.kind->reboots)
		return NULL;
	const bool is_first = work->last_boot == NULL ||
			      (commit->runs.count > 0 &&
			       work->last_boot == commit->runs.runs[commit->runs.count - 1]);

	if (!is_first && run_has_kernel_of(run, work->last_boot) && work->build.kernel_id == NULL &&
	    option_given(work->job->arguments, &SAME_KERNEL_OPTION) == NULL)
		return "it came up in the same kernel build as the commit before it (if the commit "
		       "changes only modules, give --same-kernel)";
	return booted_stranger(&work->target, run, commit->id, &work->build, work->job);
}

static char *boot_commit(const struct work *work, struct commit *commit)
{
	char *const path = store_run_path(&work->store, commit);
	char *const inputs = text_format("%s %s", path_last_part(work->store.folder), commit->id);
	struct session session = {1, &work->target, .sides = {{.label = work->settings.label}},
				  .path = path, .build_inputs = inputs};
	struct run *const run = session_measure(&session, work->job) ? session.runs[0] : NULL;
	const char *const stranger = run != NULL ? stranger_in(work, commit, run) : NULL;

	session_end(&session, work->job);
	free(inputs);
	if (stranger != NULL) {
		move_aside(path, &(struct error){0});
		run_free(run);
		free(path);
		return text_copy(stranger);
	}
	free(path);
	if (run != NULL && run->incomplete == NULL) {
		*APPEND(commit->runs.runs, commit->runs.count) = run;
		return NULL;
	}
	if (interrupted() && (run == NULL || run->splats.count == 0)) {
		run_free(run);
		return NULL;
	}
	if (!session.sides[0].at_fault && !interrupted())
		die("the trouble is not that of %.12s; the same command goes on from there",
		    commit->id);

	char *const failure = session_failure(&session, 0);

	run_free(run);
	return failure;
}

/* Until the commit has that many boots. */
static void measure_commit(struct work *work, struct commit *commit, uint64_t boots,
			   const char *progress)
{
	if (commit->failure == NULL && commit->runs.count < boots) {
		char *const folder = store_path(&work->store, commit, "");
		struct error error = {0};

		if (!work->settings.quiet)
			fprintf(stderr, "Building and measuring %.12s, %s...\n", commit->id,
				progress);
		make_folder(folder, &error);
		die_on(&error);
		free(folder);
		commit->is_reused = false;
		commit->failure = build_commit(work, commit);
		while (commit->failure == NULL && commit->runs.count < boots && !interrupted())
			commit->failure = boot_commit(work, commit);
		/* Until one commit has worked, the fault may well be a missing tool. */
		if (commit->failure != NULL && work->last_boot != NULL && !interrupted())
			store_failure(&work->store, commit);
	}
	if (commit->failure == NULL && commit->runs.count > 0)
		work->last_boot = commit->runs.runs[commit->runs.count - 1];
}

static struct diff diff_between(const struct commit *old, const struct commit *new)
{
	return checkout_diff(old->id, new->id, &new->runs.runs[0]->config);
}

/* A machine's speed drifts, so timed commits take turns: each round builds and boots every one
 * once. The last round also judges them. */
static void measure_series(struct work *work, struct patch_series *series,
			   const struct compare_options *options)
{
	const uint64_t rounds = is_count(series->kind) ? 1 : work->boots;
	struct error error = {0};

	for (uint64_t round = 1; round <= rounds; round++) {
		for (size_t i = 0; i < series->count && !interrupted(); i++) {
			struct commit *const commit = &series->commits[i];
			char *progress = text_format("%zu of %zu", i + 1, series->count);

			if (rounds > 1)
				join_take(&progress, " in ",
					  text_format("round %zu of %zu", (size_t)round,
						      (size_t)rounds));
			if (is_count(series->kind))
				store_recall(&work->store, commit);
			measure_commit(work, commit, round * work->boots / rounds, progress);
			free(progress);
			if (round == rounds && commit->failure == NULL && commit->runs.count > 0 &&
			    series->ends[NEW] != NULL)
				commit->cost.diff = diff_between(series->ends[NEW], commit);
			if (round == rounds && !interrupted())
				series_add(series, options, &error);
			die_on(&error);
		}
	}
	if (series->ends[OLD] != series->ends[NEW])
		series->total.diff = diff_between(series->ends[OLD], series->ends[NEW]);
	series_sum_up(series, options, &error);
	die_on(&error);
}

static void say_whereabouts(const struct target *target)
{
	interruption_take();

	char *const whereabouts = reboot_whereabouts(target);

	complain("%s", whereabouts);
	free(whereabouts);
}

static int run_series_of_commits(const struct job *job)
{
	struct work work = prepare_work(job);
	struct guest_options guest = guest_options_of(job->arguments);
	struct compare_options options = compare_options_of(job);

	if (guest.count == NULL && work.target.kind->is_guest)
		guest.count = &RUN_KINDS[KIND_COUNTED];
	guests_configure(&work.target, 1, guest, &work.settings);

	struct patch_series series = {job->settings.names[0],
				      .kind = guest.count != NULL ? guest.count
								  : kind_named("native")};
	const char *const command = option_text(job->arguments, &BUILD_OPTION);

	require_tools();
	work.checkout = checkout_here();
	checkout_list(&series, false);
	series.edited_files = checkout_edited_files();
	series.has_suite_kernel = words_have(
		&(struct words){(char **)work.settings.names, work.settings.name_count}, "kernel");
	require_reach(&work.target, job);
	/* Times are noisy, so the commits and the total share one error rate. */
	if (!is_count(series.kind))
		options.other_comparisons = series.count - series.first_row;
	if (work.target.kind->is_guest)
		work.image = image_to_build(work.target.operands.list[0], command, &work.checkout);
	work.build = build_of(command, work.image);
	work.store = store_open(&work.checkout, &work.target, &work.build, &series, job);
	/* After a boot that was cut short, the machine may be in that commit's kernel. */
	if (work.target.kind->reboots && !store_recall_turns(&work.store, &series))
		booted_note_first(&work.target, series.commits[0].id, job);
	interruption_catch();
	owe_result(job);
	measure_series(&work, &series, &options);
	print_series(&series, job, stdout);
	if (!work.settings.quiet)
		fprintf(stderr, "Saved in %s\n", work.store.folder);

	const int status = series_status(&series);

	if (reboot_last_tried() != NULL)
		say_whereabouts(&work.target);
	for (size_t i = 0; i < series.count; i++)
		run_set_free(&series.commits[i].runs);
	series_free(&series);
	target_free(&work.target);
	store_close(&work.store);
	build_free(&work.build);
	free(work.checkout.top);
	free(work.checkout.prefix);
	free(work.image);
	return status;
}

static const struct option *const SERIES_OPTIONS[] = {
	&BUILD_OPTION,       &COUNT_OPTIONS,    &BOOTS_OPTION,        &SAMPLES_OPTION,
	&THREADS_OPTION,     &WORKLOAD_OPTION,  &PREPARE_OPTION,      &WITH_OPTION,
	&MEMORY_OPTION,      &TIMEOUT_OPTION,   &BOOT_TIMEOUT_OPTION, &LABEL_OPTION,
	&MARGIN_OPTION,      &FAIL_OVER_OPTION, &STRICT_OPTION,       &FORMAT_OPTION,
	&EVERYTHING_OPTION,  &COPIES_OPTION,    &SAMPLE_TIME_OPTION,  &SETTLE_OPTION,
	&SAME_KERNEL_OPTION, &CPUS_OPTION,      &SCALE_OPTION,        NULL};

const struct command SERIES_COMMAND = {
	.name = "series",
	.operands = "RANGE TARGET",
	.summary = "find what each commit of a git range costs",
	.statuses = VERDICT_STATUSES,
	.options = SERIES_OPTIONS,
	.content = CONTENT_SERIES,
	.run = run_series_of_commits,
	.takes_tests = true,
	.takes_targets = true,
};
