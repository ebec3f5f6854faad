#include "cli/command.h"

#include "base/text.h"
#include "measure/schedule/schedule.h"

#include <stdlib.h>

static void print_line(const char *kind, const char *name, const char *text)
{
	char *const printable = text_printable_copy(text);

	printf("%-8s  %-10s  %s\n", kind, name, printable);
	free(printable);
}

static void list_suite(const struct side *side, size_t first)
{
	const char *const suite = side->tests[first].suite;

	for (size_t i = 0; i < first; i++)
		if (text_equal(side->tests[i].suite, suite))
			return;
	printf("%-8s  %-10s ", "suite", suite);
	for (size_t i = first; i < side->catalog.count; i++)
		if (text_equal(side->tests[i].suite, suite))
			printf(" %s", side->tests[i].name);
	putchar('\n');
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
	for (size_t i = 0; i < side.catalog.count; i++)
		list_suite(&side, i);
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
