/* For `make docs`: prints the files of docs/ that come from tables in the code. */
#include "cli/command.h"

#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define NOTICE "`make docs` writes this file from %s. Change those, and not this."

/* ./Run prints one part of this while kindex is not built. */
static void print_all_help(void)
{
	printf(NOTICE "\n== --version\n" VERSION_LINE "\n== --help\n",
	       "the tables of the commands");
	print_help(COMMANDS[0], "./Run");
	for (size_t i = 0; COMMANDS[i] != NULL; i++) {
		if (COMMANDS[i]->name != NULL) {
			printf("== %s\n", COMMANDS[i]->name);
			print_help(COMMANDS[i], "./Run");
		}
	}
}

static void print_cell(const char *text)
{
	for (; *text != '\0'; text++)
		printf("%s%c", strchr("\\|*_<`", *text) != NULL ? "\\" : "", *text);
	fputs(" | ", stdout);
}

/* Takes over `name`. */
static void print_row(char *name, const char *label, const char *unit, const char *summary)
{
	printf("| %s | ", name);
	print_cell(label);
	print_cell(unit);
	print_cell(summary);
	free(name);
}

/* One row serves all the points of a program, which stand together. Gives the last of them. */
static const struct known_test *print_test(const struct known_test *first)
{
	const struct pace pace = pace_of(first->name, &(struct settings){0});
	char *const program =
		text_format("%.*s", (int)program_name_length(first->name), first->name);
	const struct known_test *last = first;

	while (last + 1 < KNOWN_TESTS + KNOWN_TEST_COUNT && is_of_program(last[1].name, program))
		last++;
	print_row(last == first ? text_format("`%s`", first->name)
				: text_format("`%s`: `.%s` to `.%s`", program,
					      point_in(first->name), point_in(last->name)),
		  first->label, first->unit, first->summary);
	if (pace.sample_ns > 0)
		printf("%" PRIu64 " of %g s |\n", pace.samples, seconds_of(pace.sample_ns));
	else
		printf("%" PRIu64 " |\n", pace.samples);
	for (size_t i = 0; i < DERIVATION_COUNT; i++) {
		if (text_equal(DERIVATIONS[i].inputs[0], program)) {
			print_row(text_format("`%s`", DERIVATIONS[i].name), DERIVATIONS[i].label,
				  first->unit, DERIVATIONS[i].summary);
			puts("derived |");
		}
	}
	free(program);
	return last;
}

static void print_test_list(void)
{
	const struct known_test *const end = KNOWN_TESTS + KNOWN_TEST_COUNT;
	struct words suites = {0};

	printf("<!-- " NOTICE " -->\n# Every test\n\n"
	       "[The tests](tests.md) tells what these reach in the kernel. The samples are those "
	       "that a test gets\n"
	       "unless `-i` and `-t` say otherwise.\n",
	       "the descriptors under src/loops/");
	words_add(&suites, INDEX_SUITE);
	for (const struct known_test *test = KNOWN_TESTS; test < end; test++)
		words_take_once(&suites, text_copy(test->suite));
	for (size_t i = 0; i < suites.count; i++) {
		printf("\n## `%s`\n\n| test | label | unit | one loop | samples "
		       "|\n|---|---|---|---|---|\n",
		       suites.list[i]);
		for (const struct known_test *test = KNOWN_TESTS; test < end; test++)
			if (text_equal(test->suite, suites.list[i]))
				test = print_test(test);
	}
	words_free(&suites);
}

static void print_completion(const char *first_line, void (*print_body)(void))
{
	printf("%s# " NOTICE "\n\n", first_line, "the tables of the commands");
	print_body();
}

int main(int count, char **words)
{
	if (count == 2 && text_equal(words[1], "help.txt"))
		print_all_help();
	else if (count == 2 && text_equal(words[1], "test-list.md"))
		print_test_list();
	else if (count == 2 && text_equal(words[1], "kindex.bash"))
		print_completion("", print_bash_completion);
	else if (count == 2 && text_equal(words[1], "kindex.zsh"))
		print_completion("#compdef kindex Run\n", print_zsh_completion);
	else
		die("usage: manual help.txt | test-list.md | kindex.bash | kindex.zsh");
	close_output(stdout, "standard output");
	return EXIT_SUCCESS;
}
