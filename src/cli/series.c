/* `series`: builds and measures each commit of a range. What it has measured is kept by commit, so
 * the same command goes on where it stopped. */
#include "cli/command.h"

#include "base/files.h"
#include "base/io.h"
#include "base/signals.h"
#include "base/source.h"
#include "base/text.h"
#include "cli/worktree.h"
#include "measure/target/reboot.h"
#include "model/plugin_protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FAILURE_NAME "commit"
#define CONFIGURATION ".config"

enum { OPERANDS = 2, MOST_BOOTS = 1000, TIMED_BOOTS = 3 };

static const struct option BUILD_OPTION = {"--build", "COMMAND",
					   .help = "makes the kernel; it runs in the worktree",
					   .once = " (join commands with &&)"};
static const struct option BOOTS_OPTION = {
	"--boots",          "N",      "boots of each commit (default: 1; timed: 3)",
	parse_whole_option, .low = 1, .high = MOST_BOOTS};
static const struct option EVERYTHING_OPTION = {"-v",
						.help = "show every test and function that moved"};

struct work {
	const struct job *job;
	struct settings settings;
	struct target target;
	struct checkout checkout;
	struct bytes configuration; /* the checkout's, which git does not track */
	const struct run_kind *kind;
	const char *build;
	uint64_t boots;
	char *image;  /* as it was typed; NULL if the build puts the kernel in place */
	char *folder; /* of all the results; absolute, as are the next two */
	char *worktree;
	char *build_folder;
	const struct run *last_boot; /* of the last commit that worked, or NULL */
	bool has_built;              /* any commit, in this run or an earlier one */
};

/* Of all that decides a commit's figures, and not of the range. */
static uint32_t work_checksum(const struct work *work)
{
	char *const text = text_format("%s/%s\n%s\n%s\n%s %" PRIu64 "\n", work->checkout.top,
				       work->checkout.prefix, work->target.name, work->build,
				       work->kind->name, work->target.guest.memory_mb);
	struct bytes context = {0};

	bytes_add_text(&context, text);
	bytes_add(&context, work->configuration.data, work->configuration.size);

	const uint32_t sum = settings_checksum(&work->settings, &context, work->job);

	free(context.data);
	free(text);
	return sum;
}

static void write_whole_file(const char *folder, const char *name, const struct bytes *bytes)
{
	char *const path = text_format("%s/%s", folder, name);
	FILE *const file = fopen(path, "w");

	if (file == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	fwrite(bytes->data, 1, bytes->size, file);
	close_output(file, path);
	free(path);
}

static void make_folders(struct work *work)
{
	const char *const label = work->settings.label;
	char *const folder = text_format("%s/%s-%08" PRIx32, work->job->results,
					 label != NULL ? label : "series", work_checksum(work));

	claim_folder(folder);
	work->folder = realpath(folder, NULL);
	if (work->folder == NULL)
		die("cannot use %s: %s", folder, strerror(errno));
	/* The results may lie in the checkout, whose status is to stay as it is. */
	write_whole_file(work->folder, ".gitignore", &(struct bytes){(uint8_t *)"*\n", .size = 2});
	work->worktree = text_format("%s/worktree", work->folder);
	work->build_folder = text_format("%s/%s", work->worktree, work->checkout.prefix);
	free(folder);
}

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

/* A path in the checkout means the same place in the worktree. */
static void aim_at_worktree(struct work *work)
{
	char **const image = &work->target.operands.list[0];
	char *const inside = (*image)[0] == '/' ? path_below(*image, work->checkout.top) : NULL;

	work->image = *image;
	if (work->image[0] != '/')
		*image = text_format("%s%s", work->build_folder, work->image);
	else if (inside != NULL)
		*image = text_format("%s%s", work->worktree, inside);
	else
		*image = text_copy(work->image);
	free(inside);
}

static struct work prepare_work(const struct job *job)
{
	struct work work = {job, job->settings,
			    .build = option_text(job->arguments, &BUILD_OPTION)};

	if (job->settings.name_count < OPERANDS || work.build == NULL)
		die("series takes a range, a target and a build, such as: series v6.12..HEAD "
		    "kernel:arch/x86/boot/bzImage --build 'make -j8 bzImage'");
	work.target = open_target(job->settings.names[1], NULL, job);
	if (!work.target.kind->is_guest && !work.target.kind->reboots)
		die("series needs a kernel: or reboot: target, and '%s' is neither",
		    work.target.name);
	work.boots = (uint64_t)option_number(job->arguments, &BOOTS_OPTION,
					     work.target.kind->is_guest ? 1 : TIMED_BOOTS);
	work.settings.names += OPERANDS;
	work.settings.name_count -= OPERANDS;
	return work;
}

/* Gives why it failed, on the heap, or NULL. */
static char *build_commit(const struct work *work, const struct commit *commit, const char *folder)
{
	const char *const image = work->target.operands.list[0];
	char *const log_path = text_format("%s/build.log", folder);
	int log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	char *failure = NULL;

	if (log < 0)
		die("cannot write %s: %s", log_path, strerror(errno));
	/* The last commit's image must not pass for this one's. */
	if (work->image != NULL && text_starts_with(image, work->worktree) &&
	    strstr(work->image, "..") == NULL)
		unlink(image);
	worktree_switch(work->worktree, commit->id);
	if (work->configuration.size > 0 && is_folder(work->build_folder))
		write_whole_file(work->build_folder, CONFIGURATION, &work->configuration);

	const int status =
		is_folder(work->build_folder) ? run_build(work->build, work->build_folder, log) : 1;

	if (WIFSIGNALED(status) && !interrupted())
		die("the build of %.12s was killed; the same command goes on from there",
		    commit->id);
	if (status != 0)
		failure = text_format("it does not build (see %s)", log_path);
	else if (work->image != NULL && access(image, F_OK) != 0)
		failure = text_format("the build made no %s (see %s)", work->image, log_path);
	close_once(&log);
	free(log_path);
	return failure;
}

static char *boot_path(const char *folder, size_t boot)
{
	return text_format("%s/boot-%zu" RUN_SUFFIX, folder, boot);
}

/* The machine may well have been in the kernel of the commit that the range starts from. */
static bool has_fallen_back(const struct work *work, const struct run *run)
{
	return work->target.kind->reboots && work->last_boot != NULL && reboot_began_in(run) &&
	       !run_has_kernel_of(run, work->last_boot);
}

static char *boot_commit(const struct work *work, struct commit *commit, const char *folder)
{
	char *const path = boot_path(folder, commit->runs.count + 1);
	struct side side = {.label = work->settings.label};

	if (work->target.kind->reboots && commit->runs.count > 0)
		side.first_boot = commit->runs.runs[0];

	struct run *const run = record_alone(&side, &work->target, path, work->job);

	if (run != NULL && has_fallen_back(work, run)) {
		move_aside(path, &(struct error){0});
		run_free(run);
		free(path);
		return text_copy("it came up in the kernel that the machine had before the series "
				 "(did the boot loader fall back?)");
	}
	free(path);
	if (run != NULL && run->incomplete == NULL) {
		*APPEND(commit->runs.runs, commit->runs.count) = run;
		return NULL;
	}
	if (!side.at_fault && !interrupted())
		die("the trouble is not that of %.12s; the same command goes on from there",
		    commit->id);

	char *const failure = run != NULL ? text_format("it boots, but %s", run->incomplete)
					  : text_copy("it does not boot");

	run_free(run);
	return failure;
}

static void recall_commit(const struct work *work, struct commit *commit, const char *folder)
{
	char *const marker = text_format("%s/" FAILURE_NAME FAILURE_SUFFIX, folder);
	struct error absent = {0};
	struct source *const source = source_open(marker, LINE_MAX_BYTES, &absent);

	if (source != NULL && source_next(source)) {
		commit->failure = text_copy(source->line.text);
		if (!work->settings.quiet)
			fprintf(stderr, "%.12s failed before. To try it again, remove %s\n",
				commit->id, marker);
	}
	if (source != NULL)
		source_close(source);
	for (bool is_whole = commit->failure == NULL;
	     is_whole && commit->runs.count < work->boots;) {
		char *const path = boot_path(folder, commit->runs.count + 1);
		struct run *const run = run_read(path, NULL, &(struct error){0});

		is_whole = run != NULL && run->incomplete == NULL;
		if (is_whole)
			*APPEND(commit->runs.runs, commit->runs.count) = run;
		else
			run_free(run);
		free(path);
	}
	free(marker);
}

static void count_commit(struct work *work, struct commit *commit, size_t number, size_t count)
{
	char *const folder = text_format("%s/%s", work->folder, commit->id);
	struct error error = {0};

	recall_commit(work, commit, folder);
	if (commit->failure == NULL && commit->runs.count < work->boots) {
		if (!work->settings.quiet)
			fprintf(stderr, "Building and measuring %.12s, %zu of %zu...\n", commit->id,
				number, count);
		make_folder(folder, &error);
		die_on(&error);
		/* A new build would not be the kernel of the boots that are there. */
		if (work->target.kind->reboots) {
			run_set_free(&commit->runs);
			commit->runs = (struct run_set){0};
		}
		commit->failure = build_commit(work, commit, folder);
		while (commit->failure == NULL && commit->runs.count < work->boots &&
		       !interrupted())
			commit->failure = boot_commit(work, commit, folder);
		/* Until one commit has worked, the fault may well be a missing tool. */
		if (commit->failure != NULL && work->has_built && !interrupted())
			recording_save_failure(folder, FAILURE_NAME, commit->failure);
	}
	work->has_built |= commit->failure == NULL;
	if (commit->failure == NULL && commit->runs.count > 0)
		work->last_boot = commit->runs.runs[0];
	free(folder);
}

static int exit_status(const struct patch_series *series)
{
	if (!series_is_whole(series)) {
		complain(interrupted() ? "the series was interrupted"
				       : "the total is not of the whole range and every test");
		return EXIT_TROUBLE;
	}
	return series_verdict(series) == VERDICT_SLOWER ? EXIT_REGRESSION
							: comparison_status(series->total);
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
	struct output output = output_to(stdout, job);
	struct error error = {0};

	if (guest.count == NULL && work.target.kind->is_guest)
		guest.count = kind_counting(INSTRUCTIONS_UNIT);
	guests_configure(&work.target, 1, guest, &work.settings);
	work.kind = guest.count != NULL ? guest.count : kind_named("native");

	struct patch_series series = {job->settings.names[0], .kind = work.kind};

	require_tools();
	work.checkout = checkout_here();
	checkout_list(&series);
	require_reach(&work.target, job);
	/* Times are noisy, so the commits and the total share one error rate. */
	if (!is_count(work.kind))
		options.further_looks = (uint32_t)series.count - 1;
	work.configuration = bytes_of_file(CONFIGURATION, SIZE_MAX, &(struct error){0});
	make_folders(&work);
	if (work.target.kind->is_guest)
		aim_at_worktree(&work);
	interruption_catch();
	owe_result(job);
	while (series.done < series.count && !interrupted()) {
		count_commit(&work, &series.commits[series.done], series.done + 1, series.count);
		if (!interrupted())
			series_add(&series, &options, &error);
		die_on(&error);
	}
	series_sum_up(&series, &options, &error);
	die_on(&error);
	result_is_printed();
	job->format->series(&series, &output);
	flush_output(stdout, "standard output");
	if (!work.settings.quiet)
		fprintf(stderr, "Saved in %s\n", work.folder);

	const int status = exit_status(&series);

	if (reboot_last_tried() != NULL)
		say_whereabouts(&work.target);
	for (size_t i = 0; i < series.count; i++)
		run_set_free(&series.commits[i].runs);
	series_free(&series);
	target_free(&work.target);

	char *const texts[] = {work.checkout.top, work.checkout.prefix, work.image,
			       work.folder,       work.worktree,        work.build_folder};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	free(work.configuration.data);
	return status;
}

static const struct option *const SERIES_OPTIONS[] = {
	&BUILD_OPTION,       &COUNT_OPTIONS,       &BOOTS_OPTION,
	&SAMPLES_OPTION,     &THREADS_OPTION,      &WORKLOAD_OPTION,
	&PREPARE_OPTION,     &WITH_OPTION,         &MEMORY_OPTION,
	&TIMEOUT_OPTION,     &BOOT_TIMEOUT_OPTION, &LABEL_OPTION,
	&MARGIN_OPTION,      &FAIL_OVER_OPTION,    &STRICT_OPTION,
	&FORMAT_OPTION,      &EVERYTHING_OPTION,   &COPIES_OPTION,
	&SAMPLE_TIME_OPTION, &SETTLE_OPTION,       NULL};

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
