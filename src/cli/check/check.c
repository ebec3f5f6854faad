/* `check`: a series whose range, configuration, build and tests are worked out from the kernel
 * tree. */
#include "cli/check/check.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/self.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/worktree.h"
#include "measure/target/payload.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option CONFIG_OPTION = {
	"--config", "FILE", .help = "build with your own configuration", .once = ""};
static const struct option ALL_OPTION = {"--all",
					 .help = "build every commit, and count every test"};

static void require_kernel_tree(const struct checkout *checkout)
{
	static const char *const MARKS[] = {"Kconfig", "Makefile", "init/main.c"};

	for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
		char *const path = path_from(checkout->top, MARKS[i]);
		const bool is_there = access(path, F_OK) == 0;

		free(path);
		if (!is_there)
			die("check runs in a Linux kernel's tree, and %s has no %s (change to the "
			    "kernel's folder, and call kindex from there)",
			    checkout->top, MARKS[i]);
	}
}

/* As git format-patch does, it takes one commit for all that follow it. On the heap; NULL if the
 * word is no range. */
static char *range_in(const char *word, const struct catalog *catalog)
{
	if (strstr(word, "..") != NULL || text_ends_with(word, "^!"))
		return text_copy(word);

	char *const commit = text_format("%s^{commit}", word);
	char *const id =
		catalog_knows(catalog, word) ? NULL : ask_git(GIT("rev-parse", "--verify", commit));
	char *const range = id != NULL ? text_format("%s..HEAD", word) : NULL;

	free(id);
	free(commit);
	return range;
}

/* Gives the range, on the heap. */
static char *sort_operands(struct check *check, struct words *variables)
{
	struct catalog catalog = open_catalog(check->job);
	char *range = NULL;

	for (size_t i = 0; i < check->job->settings.name_count; i++) {
		const char *const word = check->job->settings.names[i];
		char *const own = strchr(word, '=') == NULL ? range_in(word, &catalog) : NULL;

		if (own != NULL && range != NULL)
			die("check takes one range, and '%s' is a second", word);
		if (own != NULL)
			range = own;
		else
			words_add(strchr(word, '=') != NULL ? variables : &check->tests, word);
	}
	catalog_free(&catalog);
	return range != NULL ? range : checkout_own_range();
}

/* The start of a range such as master..topic may have moved on, and what it gained is not the
 * user's work. */
static void list_commits(struct check *check, const char *scratch)
{
	struct patch_series *const series = &check->series;
	char *const head = checkout_head();
	char *const edited = checkout_snapshot(&check->checkout, scratch);

	checkout_list(series, text_ends_with(series->range, "..") ||
				      text_ends_with(series->range, "..HEAD"));
	if (series->is_start_ahead && series->first_row > 1) {
		free(series->commits[0].id);
		free(series->commits[0].subject);
		memmove(series->commits, series->commits + 1,
			--series->count * sizeof *series->commits);
		series->first_row = 1;
	}
	check->trees = allocate(series->count + 1, sizeof *check->trees);
	for (size_t i = 0; i < series->count; i++) {
		char *const name = text_format("%s^{tree}", series->commits[i].id);

		check->trees[i] = ask_git(GIT("rev-parse", "--verify", name));
		free(name);
	}
	if (text_equal(series->commits[series->count - 1].id, head) &&
	    !text_equal(check->trees[series->count - 1], edited)) {
		check->trees[series->count] = text_copy(edited);
		*APPEND(series->commits, series->count) =
			(struct commit){text_copy(UNCOMMITTED),
					.subject = text_copy("Your edits that are in no commit")};
	}
	if (series->count == series->first_row)
		die("there is nothing to compare: %s holds no commit, and no file has edits (name "
		    "a range, such as HEAD~3..)",
		    series->range);
	for (size_t i = 0; i < series->count; i++)
		series->commits[i].is_reused = true;
	free(edited);
	free(head);
}

static void announce(const struct check *check)
{
	const struct patch_series *const series = &check->series;
	const bool has_edits = text_equal(series->commits[series->count - 1].id, UNCOMMITTED);
	const size_t commits = series->count - series->first_row - has_edits;
	char *const start = commit_title(series->commits);
	char *work = commits > 0 ? text_format("%zu commit%s (%s)", commits,
					       commits == 1 ? "" : "s", series->range)
				 : NULL;

	if (has_edits)
		join_onto(&work, " and ", "your uncommitted edits");
	text_make_printable(work);
	if (!check->job->settings.quiet)
		fprintf(stderr, "Checking %s against %s.\n", work, start);
	free(work);
	free(start);
}

/* The first whose code the work changes, or NULL. */
static const struct file_system *file_system_touched(const struct check *check)
{
	const struct patch_series *const series = &check->series;

	for (const struct file_system *system = FILE_SYSTEMS; system->name != NULL; system++) {
		for (const char *const *folder = system->folders; *folder != NULL; folder++) {
			char *const pattern = text_format(":(top)%s*.[ch]", *folder);
			char *const file =
				ask_git(GIT("diff-tree", "-r", "--name-only",
					    check->trees[series->first_row - 1],
					    check->trees[series->count - 1], "--", pattern));
			const bool is_touched = file != NULL && file[0] != '\0';

			free(file);
			free(pattern);
			if (is_touched && !check->job->settings.quiet)
				fprintf(stderr,
					"The work touches %s, so files are on that (--fs).\n",
					system->name);
			if (is_touched)
				return system;
		}
	}
	return NULL;
}

static void require_x86_programs(const struct job *job)
{
	struct error error = {0};
	const struct bytes agent = payload_read(job->programs, "kindex-agent", &error);

	die_on(&error);
	if (payload_architecture(&agent) != ARCHITECTURE_X86_64)
		die("check builds kernels for x86-64 only, and these tests are for another machine "
		    "(the command 'series' takes a build of your own)");
	free(agent.data);
}

/* Of all that decides what is printed. */
static uint64_t answer_digest(const struct check *check)
{
	const struct job *const job = check->job;
	uint64_t digest = counts_digest(check, &check->tests);
	char folder[FOLDER_BYTES] = "";

	find_own_folder(job->invoked_as, folder);

	char *const program = path_from(folder, "kindex");

	digest_add_number(&digest, digest_of_file(program));
	digest_add_text(&digest, program);
	digest_add_text(&digest, check->series.range);
	for (size_t i = 0; i < job->arguments->given_count; i++) {
		if (text_equal(job->arguments->given[i].name, QUIET_OPTION.name))
			continue;
		digest_add_text(&digest, job->arguments->given[i].name);
		digest_add_text(&digest, job->arguments->given[i].text);
	}
	for (size_t i = 0; i < check->tests.count; i++)
		digest_add_text(&digest, check->tests.list[i]);
	for (size_t i = 0; i < check->series.count; i++) {
		digest_add_text(&digest, check->series.commits[i].id);
		digest_add_number(&digest, kernel_digest(check, i));
	}
	free(program);
	return digest;
}

/* An answer is a file that is named by its exit status. Gives that, or EXIT_TROUBLE if there is
 * none. */
static int repeat_answer(const char *entry)
{
	static const int STATUSES[] = {EXIT_SUCCESS, EXIT_REGRESSION, EXIT_INCONCLUSIVE};

	for (size_t i = 0; i < COUNT_OF(STATUSES); i++) {
		char *const path = text_format("%s/%d", entry, STATUSES[i]);
		int file = open(path, O_RDONLY | O_CLOEXEC);
		const bool is_there = file >= 0 && copy_to_stream(file, stdout);

		close_once(&file);
		free(path);
		if (is_there)
			return STATUSES[i];
	}
	return EXIT_TROUBLE;
}

static void keep_answer(struct check *check, const char *entry, int status)
{
	char *const draft = cache_draft(check);
	char *const path = text_format("%s/%d", draft, status);
	FILE *const file = fopen(path, "w");

	if (file == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	for (size_t i = 0; i < check->series.count; i++)
		check->series.commits[i].is_reused = true;
	print_series(&check->series, check->job, file);
	close_output(file, path);
	cache_publish(check, entry);
	free(path);
	free(draft);
}

static void require_sound(const struct check *check, size_t number)
{
	const struct commit *const commit = &check->series.commits[number];

	if (commit->failure != NULL && !check->series.total.is_known)
		die("nothing was compared, since %s failed: %s", commit_title(commit),
		    commit->failure);
}

static int work_out_answer(struct check *check, const char *entry)
{
	struct patch_series *const series = &check->series;
	bool has_failure = false;

	judge_series(check);
	require_sound(check, 0);
	require_sound(check, series->count - 1);
	if (interrupted() && !series->total.is_known)
		die("the check was interrupted; the same command goes on where it was");
	print_series(series, check->job, stdout);

	const int status = series_status(series);

	for (size_t i = 0; i < series->count; i++)
		has_failure |= series->commits[i].failure != NULL;
	if (status != EXIT_TROUBLE && !has_failure && !interrupted())
		keep_answer(check, entry, status);
	cache_trim(check);
	return status;
}

static void open_cache(struct check *check)
{
	char *const cache = user_cache(&check->checkout);
	struct error error = {0};

	if (cache == NULL)
		die("found no folder for kernels and counts (set XDG_CACHE_HOME to one outside the "
		    "checkout, with no space or other sign that Kbuild refuses)");
	check->cache = path_from(cache, "check");
	make_folder(check->cache, &error);
	die_on(&error);
	free(cache);
}

static char *make_scratch(const struct job *job)
{
	struct words bases = {0};

	words_add(&bases, scratch_folder());
	words_add(&bases, "/var/tmp");

	char *const scratch = private_folder(&bases, "UB_TMPDIR", job);

	words_free(&bases);
	return scratch;
}

static void check_free(struct check *check)
{
	free_texts(check->trees, check->series.count);
	series_free(&check->series);
	run_set_free(&check->runs);
	recipe_free(&check->recipe);
	words_free(&check->tests);
	free(check->checkout.top);
	free(check->checkout.prefix);
	free(check->cache);
}

static int run_check(const struct job *job)
{
	struct check check = {job, checkout_here(), .guest = guest_options_of(job->arguments),
			      .takes_all = option_given(job->arguments, &ALL_OPTION) != NULL};
	struct words variables = {0};

	owe_result(job);
	require_kernel_tree(&check.checkout);

	char *const range = sort_operands(&check, &variables);
	char *const scratch = make_scratch(job);

	if (check.guest.count == NULL)
		check.guest.count = &RUN_KINDS[KIND_EVERY_MODE];
	check.series = (struct patch_series){range, check.guest.count, .is_check = true,
					     .has_suite_kernel = true};
	list_commits(&check, scratch);
	announce(&check);
	require_x86_programs(job);
	require_tools();
	if (check.guest.file_system == NULL)
		check.guest.file_system = file_system_touched(&check);
	check.recipe = recipe_of(variables, option_text(job->arguments, &CONFIG_OPTION),
				 check.guest.file_system);
	open_cache(&check);

	char *const entry = cache_entry(&check, "answer", answer_digest(&check));
	int status = repeat_answer(entry);

	if (status == EXIT_TROUBLE) {
		interruption_catch();
		cache_lock(&check);
		status = work_out_answer(&check, entry);
	}
	result_is_printed();
	check_free(&check);
	free(entry);
	free(scratch);
	free(range);
	return status;
}

static const struct option *const CHECK_OPTIONS[] = {&CONFIG_OPTION,
						     &ALL_OPTION,
						     &COUNT_OPTIONS,
						     &SAMPLES_OPTION,
						     &CPUS_OPTION,
						     &MEMORY_OPTION,
						     &FILE_SYSTEM_OPTION,
						     &PREPARE_OPTION,
						     &TIMEOUT_OPTION,
						     &BOOT_TIMEOUT_OPTION,
						     &MARGIN_OPTION,
						     &SCALE_OPTION,
						     &FAIL_OVER_OPTION,
						     &STRICT_OPTION,
						     &FORMAT_OPTION,
						     &EVERYTHING_OPTION,
						     NULL};

const struct command CHECK_COMMAND = {
	.name = "check",
	.operands = "[RANGE] [TEST...]",
	.summary = "judge your work in this kernel tree",
	.statuses = VERDICT_STATUSES,
	.options = CHECK_OPTIONS,
	.content = CONTENT_SERIES,
	.run = run_check,
	.takes_tests = true,
};
