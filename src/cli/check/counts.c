/* Counts two kernels side by side, as `ab` does, or one by itself. */
#include "cli/check/check.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The targets, with the settings that they borrow. */
struct guests {
	struct settings settings;
	struct target targets[SIDES];
	size_t count;
};

/* So many CPUs run the same code as more do, down to an IPI to only some of the others. */
enum { SURVEY_CPUS = 4 };

/* A kernel by itself is only to show what each test runs, and one sample does for that. */
static void open_guests(struct guests *guests, const struct check *check, char *const *kernels,
			const struct words *tests)
{
	guests->settings = check->job->settings;
	guests->settings.names = (const char **)tests->list;
	guests->settings.name_count = tests->count;
	guests->settings.names_are_repeated = tests != &check->tests;
	guests->settings.samples = guests->count == 1 ? 1 : guests->settings.samples;
	for (size_t i = 0; i < guests->count; i++) {
		char *const name = text_format("kernel:%s/bzImage", kernels[i]);

		guests->targets[i] = open_target(name, NULL, check->job);
		guests->targets[i].name = name;
	}
	guests_configure(guests->targets, guests->count, check->guest, &guests->settings);
	if (guests->count == 1 && check->guest.cpus == 0)
		guests->targets[0].guest.cpus = least(guests->targets[0].guest.cpus, SURVEY_CPUS);
}

static void close_guests(struct guests *guests)
{
	for (size_t i = 0; i < guests->count; i++) {
		char *const name = (char *)guests->targets[i].name;

		target_free(&guests->targets[i]);
		free(name);
	}
}

uint64_t counts_digest(const struct check *check, const struct words *tests)
{
	struct guests guests = {.count = SIDES};
	struct catalog catalog = open_catalog(check->job);
	struct error error = {0};

	open_guests(&guests, check, (char *const[]){(char[]){"."}, (char[]){"."}}, tests);
	catalog_select(&catalog, &guests.settings, &error);
	catalog_free(&catalog);
	die_on(&error);

	uint64_t digest = workload_digest(&guests.targets[OLD], check->job);

	digest_add_number(&digest, guests.targets[OLD].guest.cpus);
	close_guests(&guests);
	return digest;
}

void fit_guest(struct check *check, const struct words *config)
{
	uint64_t cpus = words_have(config, "SMP=y") ? UINT64_MAX : 1;

	for (size_t i = 0; i < config->count; i++)
		if (text_starts_with(config->list[i], "NR_CPUS="))
			parse_whole(config->list[i] + strlen("NR_CPUS="), &cpus);
	if (check->guest.count != &RUN_KINDS[KIND_EVERY_MODE] || check->guest.cpus > 0 ||
	    cpus >= SHARING_CPUS)
		return;
	check->guest.cpus = cpus;
	if (cpus > 1)
		return;
	check->guest.count = check->series.kind = &RUN_KINDS[KIND_COUNTED];
	complain("this configuration has no CONFIG_SMP, so spinlocks cost nothing and no sharing "
		 "is counted");
}

static void announce(struct check *check, size_t count, const size_t *commits,
		     const struct words *tests)
{
	enum { MOST_NAMED = 6 };
	char *const names = tests->count > MOST_NAMED ? text_format("%zu tests", tests->count)
						      : words_list(tests, ", ");
	const char *const first = check->series.commits[commits[0]].id;

	if (!check->job->settings.quiet && check->first_answer != NULL) {
		text_make_printable(check->first_answer);
		fprintf(stderr, "So far: %s\n", check->first_answer);
	}
	free(check->first_answer);
	check->first_answer = NULL;
	if (!check->job->settings.quiet && count == 1)
		fprintf(stderr, "Finding out what each test runs on %.12s...\n", first);
	else if (!check->job->settings.quiet)
		fprintf(stderr, "Counting %s on %.12s and %.12s...\n",
			text_equal(names, "kernel") ? "every test" : names, first,
			check->series.commits[commits[NEW]].id);
	free(names);
}

/* Gives whether the runs may be reused. A fault that shows in one boot of many must not vanish in a
 * second try. */
static bool measure(struct check *check, struct guests *guests, const size_t *commits,
		    struct run **runs)
{
	char *const draft = cache_draft(check);
	char *const path = path_from(draft, "counts" RUN_SUFFIX);
	struct session session = {guests->count, guests->targets,
				  &(struct alternation){.margin_percent = NAN},
				  .suffixes = {"-a", "-b"}, .path = path};
	const bool came_up = session_measure(&session, check->job);
	bool is_whole = came_up;
	bool has_splat = false;

	session_end(&session, check->job);
	for (size_t i = 0; i < guests->count; i++) {
		struct commit *const commit = &check->series.commits[commits[i]];

		commit->is_reused = false;
		runs[i] = session.runs[i];
		is_whole &= runs[i] != NULL && runs[i]->incomplete == NULL &&
			    (guests->count == 1 || !run_has_failure(runs[i]));
		has_splat |= runs[i] != NULL && runs[i]->splats.count > 0;
		if (session.sides[i].at_fault &&
		    (runs[i] == NULL || (runs[i]->incomplete != NULL &&
					 (runs[i]->splats.count == 0 || guests->count == 1))))
			commit->failure = session_failure(&session, i);
	}
	free(path);
	free(draft);
	return is_whole ||
	       (has_splat && guests->count == SIDES && runs[OLD] != NULL && runs[NEW] != NULL);
}

/* False if they are not there, or are damaged. */
static bool recall(const char *entry, size_t count, struct run **runs)
{
	bool has_all = true;

	for (size_t i = 0; i < count; i++) {
		char *const path = text_format("%s/counts-%c" RUN_SUFFIX, entry, "ab"[i]);

		run_free(runs[i]);
		runs[i] = run_read(path, NULL, &(struct error){0});
		has_all &= runs[i] != NULL;
		free(path);
	}
	return has_all;
}

static bool measure_into(struct check *check, size_t count, const size_t *commits,
			 const struct words *tests, const char *entry, struct run **runs)
{
	struct guests guests = {.count = count};
	char *kernels[SIDES] = {0};
	bool has_all = true;

	for (size_t i = 0; i < count; i++) {
		run_free(runs[i]);
		runs[i] = NULL;
		has_all = has_all && (kernels[i] = kernel_of(check, commits[i])) != NULL;
	}
	if (has_all) {
		announce(check, count, commits, tests);
		open_guests(&guests, check, kernels, tests);
		if (measure(check, &guests, commits, runs)) {
			cache_publish(check, entry);
			recall(entry, count, runs);
		}
		close_guests(&guests);
	}
	free(kernels[OLD]);
	free(kernels[NEW]);

	bool has_failed = false;

	for (size_t i = 0; i < count; i++) {
		has_all &= runs[i] != NULL &&
			   (runs[i]->incomplete == NULL || runs[0]->splats.count > 0 ||
			    (runs[count - 1] != NULL && runs[count - 1]->splats.count > 0));
		has_failed |= check->series.commits[commits[i]].failure != NULL;
	}
	if (!has_all && !has_failed && !interrupted())
		die("the trouble is not that of a commit; the same command goes on from there");
	return has_all && !has_failed;
}

bool count_kernels(struct check *check, size_t count, const size_t *commits,
		   const struct words *tests, uint64_t attempt, struct run **runs)
{
	uint64_t digest = counts_digest(check, tests);

	digest_add_number(&digest, attempt);
	for (size_t i = 0; i < count; i++) {
		digest_add_number(&digest, kernel_digest(check, commits[i]));
		runs[i] = NULL;
	}

	char *const entry = cache_entry(check, "counts", digest);
	const bool is_counted = recall(entry, count, runs) ||
				measure_into(check, count, commits, tests, entry, runs);

	for (size_t i = 0; i < count; i++)
		if (runs[i] != NULL)
			*APPEND(check->runs.runs, check->runs.count) = runs[i];
	free(entry);
	return is_counted;
}
