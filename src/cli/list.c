#include "cli/command.h"

#include "base/text.h"
#include "measure/schedule/schedule.h"
#include "model/suites.h"

#include <stdlib.h>

static void print_line(const char *kind, const char *name, const char *text)
{
	char *const printable = text_printable_copy(text);

	printf("%-8s  %-10s  %s\n", kind, name, printable);
	free(printable);
}

static void list_suite(const struct side *side, const char *suite)
{
	if (!catalog_knows(&side->catalog, suite))
		return;
	printf("%-8s  %-10s ", "suite", suite);
	for (size_t i = 0; i < side->catalog.count; i++)
		if (name_covers(suite, side->tests[i].name, side->tests[i].suite))
			printf(" %s", side->tests[i].name);
	putchar('\n');
}

static void list_suites(const struct side *side)
{
	struct words suites = {0};

	for (size_t i = 0; i < side->catalog.count; i++)
		words_take_once(&suites, text_copy(side->tests[i].suite));
	for (size_t i = 0; i < JOINT_SUITE_COUNT; i++)
		words_add(&suites, JOINT_SUITES[i].name);
	for (size_t i = 0; i < suites.count; i++)
		list_suite(side, suites.list[i]);
	words_free(&suites);
}

static void list_tests(const struct job *job)
{
	const char *all = "all";
	struct settings settings = job->settings;
	struct target target = open_target("local", NULL, job);
	struct side side = {0};

	settings.names = &all;
	settings.name_count = 1;
	open_side(&side, &target, &settings);
	for (size_t i = 0; i < side.catalog.count; i++)
		print_line("test", side.tests[i].name, side.tests[i].summary);
	for (size_t i = 0; i < DERIVATION_COUNT; i++)
		if (catalog_yields(&side.catalog, &DERIVATIONS[i]))
			print_line("test", DERIVATIONS[i].name, DERIVATIONS[i].summary);
	list_suites(&side);
	print_line("suite", all, "every test");
	side_close(&side);
	target_free(&target);
}

static int run_list(const struct job *job)
{
	if (job->arguments->operand_count > 0)
		die("list takes no names");
	list_tests(job);

	struct words names = store_names(&job->store);

	for (size_t i = 0; i < names.count; i++) {
		struct baseline *const baseline = open_baseline(&job->store, names.list[i]);

		print_line("baseline", names.list[i], baseline->machine);
		baseline_free(baseline);
	}
	words_free(&names);
	return EXIT_SUCCESS;
}

const struct command LIST_COMMAND = {
	.name = "list",
	.summary = "tests, suites and baselines",
	.run = run_list,
};
