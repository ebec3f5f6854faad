/* Builds a commit's kernel in a tree that stays in the cache, so that the next build is
 * incremental. */
#include "cli/check/check.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/build.h"
#include "measure/schedule/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* For the time left, which is then scaled by the pace so far. */
#define OBJECT_NS (700 * NS_PER_MS)
#define LINK_NS (15 * NS_PER_SECOND)
enum { OBJECTS_PER_OPTION = 2 };

enum { MOST_ERROR_LINES = 40 };

#define WANTED_CONFIG "../wanted.config"

/* What a build has printed so far. */
struct watch {
	char *stage;
	uint64_t cpus;
	uint64_t objects;
	uint64_t expected;
	struct words messages; /* up to make's first complaint */
	bool has_failed;
};

char *commit_title(const struct commit *commit)
{
	char *const title = text_equal(commit->id, UNCOMMITTED)
				    ? text_copy("your edits")
				    : text_format("%.12s (%s)", commit->id, commit->subject);

	text_make_printable(title);
	return title;
}

uint64_t kernel_digest(const struct check *check, size_t commit)
{
	uint64_t digest = check->recipe.digest;

	digest_add_text(&digest, check->trees[commit]);
	return digest;
}

bool kernel_is_built(const struct check *check, size_t commit)
{
	char *const kernel = cache_entry(check, "kernel", kernel_digest(check, commit));
	const bool is = is_folder(kernel);

	free(kernel);
	return is;
}

struct words kernel_config(const char *kernel)
{
	char *const path = path_from(kernel, ".config");
	struct error error = {0};
	struct source *const source = source_open(path, UINT64_MAX, &error);
	struct words config = {0};

	while (source != NULL && source_next(source))
		if (text_starts_with(source->line.text, "CONFIG_"))
			words_add(&config, source->line.text + strlen("CONFIG_"));
	source_close(source);
	die_on(&error);
	free(path);
	return config;
}

static void show_progress(const struct watch *watch)
{
	const uint64_t expected = greatest(watch->expected, watch->objects);
	char *const stage = 4 * watch->objects >= expected && expected >= 100
				    ? text_format("%s, %zu%%", watch->stage,
						  (size_t)(watch->objects * 4 / expected * 25))
				    : text_copy(watch->stage);

	progress_show(stage, watch->objects * OBJECT_NS / watch->cpus,
		      (expected - watch->objects) * OBJECT_NS / watch->cpus + LINK_NS, 0);
	free(stage);
}

/* Kbuild tells each step as two spaces and a word in capitals. */
static void watch_line(const char *line, void *context)
{
	struct watch *const watch = context;
	const bool is_step =
		text_starts_with(line, "  ") && strspn(line + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") > 1;

	if (text_starts_with(line, "  CC ") || text_starts_with(line, "  AS ")) {
		watch->objects++;
		show_progress(watch);
	}

	const bool is_complaint = strstr(line, ": *** ") != NULL && strstr(line, "make") != NULL;

	if (!is_step && !watch->has_failed && line[0] != '#' &&
	    (!is_complaint || watch->messages.count == 0))
		words_take_once(&watch->messages,
				text_format("%.*s", (int)strcspn(line, "\n"), line));
	watch->has_failed |= is_complaint;
}

static void show_error(struct check *check, const struct words *messages)
{
	uint64_t digest = 0;

	for (size_t i = 0; i < messages->count; i++)
		digest_add_text(&digest, messages->list[i]);
	for (size_t i = messages->count - (size_t)least(messages->count, MOST_ERROR_LINES);
	     i < messages->count && digest != check->shown_error; i++) {
		for (char *tab = strchr(messages->list[i], '\t'); tab != NULL;
		     tab = strchr(tab, '\t'))
			*tab = ' ';
		text_make_printable(messages->list[i]);
		complain_further(messages->list[i]);
	}
	check->shown_error = digest;
}

/* Gives how many objects must be built again, or UINT64_MAX if that may be all. */
static uint64_t switch_tree(const char *home, const char *source, const char *tree)
{
	char *const index = path_from(home, "index");
	char *const stale_lock = path_from(home, "index.lock");
	char *const vmlinux = path_from(source, "vmlinux");
	uint64_t objects = access(vmlinux, F_OK) == 0 ? 0 : UINT64_MAX;
	struct words changed = {0};

	unlink(stale_lock);
	setenv("GIT_INDEX_FILE", index, 1);
	run_git(GIT("--work-tree", source, "diff-index", "--cached", "--name-only", tree), &changed,
		true);
	for (size_t i = 0; i < changed.count && objects != UINT64_MAX; i++)
		objects = text_ends_with(changed.list[i], ".h") ? UINT64_MAX : objects + 1;
	if (!run_git(GIT("--work-tree", source, "read-tree", "--no-sparse-checkout", "--reset",
			 "-u", tree),
		     NULL, false))
		die("cannot check out the kernel's source in %s", source);
	unsetenv("GIT_INDEX_FILE");
	words_free(&changed);
	free(vmlinux);
	free(stale_lock);
	free(index);
	return objects;
}

static void write_wanted_config(const struct recipe *recipe, const char *source)
{
	char *const path = path_from(source, WANTED_CONFIG);
	FILE *const file = fopen(path, "w");

	if (file == NULL)
		die("cannot write %s: %s", path, strerror(errno));
	fputs((const char *)recipe->config.data, file);
	close_output(file, path);
	free(path);
}

static enum build_result make(const struct check *check, const char *source, const char *goal,
			      const char *log_path, struct watch *watch)
{
	char *const command = recipe_command(&check->recipe, source, goal);
	struct build build = {command, .watch = watch_line, .context = watch};
	int log = open(log_path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);

	if (log < 0)
		die("cannot write %s: %s", log_path, strerror(errno));
	words_free(&watch->messages);
	watch->messages = (struct words){0};

	const enum build_result result = build_run(&build, source, NULL, log);

	close_once(&log);
	free(command);
	return result;
}

static void keep_kernel(const struct check *check, const char *source, const char *entry)
{
	static const char *const PRODUCTS[] = {"arch/x86/boot/bzImage", "vmlinux", "System.map",
					       ".config"};
	char *const draft = cache_draft(check);

	for (size_t i = 0; i < COUNT_OF(PRODUCTS); i++) {
		char *const path = path_from(source, PRODUCTS[i]);

		run_tool((const char *const[]){"cp", path, draft, NULL});
		free(path);
	}
	cache_publish(check, entry);
	free(draft);
}

static enum build_result build_in(const struct check *check, const char *home, const char *source,
				  const char *tree, const char *log, struct watch *watch)
{
	const bool is_new = !is_folder(source);
	struct error error = {0};

	make_folder(source, &error);
	die_on(&error);
	write_wanted_config(&check->recipe, source);
	if (is_new && !check->job->settings.quiet)
		fprintf(stderr, "Checking the source out in %s...\n", source);
	watch->expected = switch_tree(home, source, tree);

	const enum build_result result = make(
		check, source,
		check->recipe.is_users_config ? "KCONFIG_ALLCONFIG=" WANTED_CONFIG " alldefconfig"
					      : "KCONFIG_ALLCONFIG=" WANTED_CONFIG " allnoconfig",
		log, watch);

	if (result != BUILD_DONE)
		return result;

	struct words config = kernel_config(source);

	watch->expected = least(watch->expected, OBJECTS_PER_OPTION * config.count * 7 / 8);
	words_free(&config);
	progress_begin(check->job->settings.quiet, true);
	show_progress(watch);
	return make(check, source, "bzImage", log, watch);
}

static void build_kernel(struct check *check, size_t number, const char *entry)
{
	struct commit *const commit = &check->series.commits[number];
	uint64_t digest = check->recipe.digest;

	digest_add_text(&digest, check->checkout.top);

	char *const home = cache_entry(check, "tree", digest);
	char *const source = path_from(home, "linux");
	char *const log = text_format("%s/%.12s.log", home, commit->id);
	char *const title = commit_title(commit);
	struct watch watch = {text_format("building %.12s", commit->id),
			      .cpus = check->recipe.cpus};
	const enum build_result result =
		build_in(check, home, source, check->trees[number], log, &watch);

	progress_clear();
	if (result == BUILD_KILLED && !interrupted())
		die("the build of %s was killed; the same command goes on from there", title);
	if (result == BUILD_DONE) {
		keep_kernel(check, source, entry);
		unlink(log);
	} else if (!interrupted()) {
		complain("the build of %s failed:", title);
		show_error(check, &watch.messages);
		commit->failure = text_format("it does not build (see %s)", log);
	}
	cache_trim(check);
	words_free(&watch.messages);
	free(watch.stage);
	free(title);
	free(log);
	free(source);
	free(home);
}

char *kernel_of(struct check *check, size_t commit)
{
	char *const entry = cache_entry(check, "kernel", kernel_digest(check, commit));

	if (!is_folder(entry) && check->series.commits[commit].failure == NULL && !interrupted()) {
		check->series.commits[commit].is_reused = false;
		build_kernel(check, commit, entry);
	}
	if (is_folder(entry) && check->series.commits[commit].failure == NULL && !interrupted())
		return entry;
	free(entry);
	return NULL;
}
