/* For `make docs`: the shells' completions, from the tables of commands, formats, targets and
 * tests. */
#include "cli/command.h"

#include "base/text.h"
#include "model/suites.h"

#include <stdlib.h>
#include <string.h>

static char *format_list(const struct command *command)
{
	char *list = NULL;

	for (size_t i = 0; FORMATS[i] != NULL; i++)
		if (format_suits(FORMATS[i], command->content) ||
		    (command->name == NULL && format_suits(FORMATS[i], AGAINST_COMMAND.content)))
			join_onto(&list, " ", FORMATS[i]->name);
	return list;
}

static void print_commands(void)
{
	for (size_t i = 0; COMMANDS[i] != NULL; i++)
		if (COMMANDS[i]->name != NULL)
			printf(" %s", COMMANDS[i]->name);
}

static void print_tests(void)
{
	struct words names = {0};

	for (size_t i = 0; i < JOINT_SUITE_COUNT; i++)
		words_add(&names, JOINT_SUITES[i].name);
	for (const struct known_test *test = KNOWN_TESTS; test < KNOWN_TESTS + KNOWN_TEST_COUNT;
	     test++) {
		words_take_once(&names, text_copy(test->suite));
		words_take_once(&names,
				text_format("%.*s", (int)strcspn(test->name, "."), test->name));
	}
	for (size_t i = 0; i < names.count; i++)
		printf("%s%s", i % 8 == 0 ? "\n\t\t" : " ", names.list[i]);
	words_free(&names);
}

static void print_case(const struct command *command)
{
	/* --against has all the options of a plain run, and more. */
	struct option *const options =
		options_of(command->name != NULL ? command : &AGAINST_COMMAND);
	char *const formats = format_list(command);

	printf("\t%s)\n\t\toptions='", command->name != NULL ? command->name : "*");
	for (size_t i = 0; options[i].name != NULL; i++)
		printf("%s ", options[i].name);
	printf("'\n\t\twith_value=' ");
	for (size_t i = 0; options[i].name != NULL; i++)
		if (options[i].value_name != NULL)
			printf("%s ", options[i].name);
	printf("'\n\t\tformats='%s'\n\t\toperands=\"%s%s%s\"\n\t\t;;\n", formats,
	       command->name == NULL ? "$commands " : "", command->takes_targets ? "$targets " : "",
	       command->takes_tests ? "$tests" : "");
	free(formats);
	free(options);
}

/* In what both shells understand. It sets `choices` from the command, the last word and this one.
 */
static void print_chooser(void)
{
	printf("_kindex_choose() {\n\tlocal options with_value formats operands commands='");
	print_commands();
	printf("' targets='");
	for (size_t i = 0; TARGET_KINDS[i] != NULL; i++)
		printf(" %s", TARGET_KINDS[i]->prefix);
	printf("' tests='");
	print_tests();
	printf("'\n\tcase $1 in\n");
	for (size_t i = 0; COMMANDS[i] != NULL; i++)
		if (COMMANDS[i]->name != NULL)
			print_case(COMMANDS[i]);
	print_case(&MEASURE_COMMAND);
	puts("\tesac\n"
	     "\tcase $3 in\n"
	     "\t-*) choices=$options ;;\n"
	     "\t*) choices=$operands ;;\n"
	     "\tesac\n"
	     "\tcase $with_value in\n"
	     "\t*\" $2 \"*) choices= ;;\n"
	     "\tesac\n"
	     "\tcase $2 in\n"
	     "\t:) choices= ;;\n"
	     "\t--format) choices=$formats ;;\n"
	     "\t--on) choices=$targets ;;\n"
	     "\t--only) choices=$tests ;;\n"
	     "\tesac\n"
	     "}\n");
}

void print_bash_completion(void)
{
	print_chooser();
	puts("_kindex() {\n"
	     "\tlocal choices word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]}\n"
	     "\tif [ \"$COMP_CWORD\" = 1 ]; then command=; fi\n"
	     "\t_kindex_choose \"$command\" \"${COMP_WORDS[COMP_CWORD - 1]}\" \"$word\"\n"
	     "\tCOMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
	     "\tcase ${COMPREPLY[*]} in\n"
	     "\t*:) compopt -o nospace 2>/dev/null ;;\n"
	     "\tesac\n"
	     "\treturn 0\n"
	     "}\n\n"
	     "complete -o default -F _kindex kindex ./Run");
}

void print_zsh_completion(void)
{
	print_chooser();
	puts("local choices command=$words[2]\n"
	     "if ((CURRENT == 2)); then command=; fi\n"
	     "if compset -P 'kernel:'; then\n"
	     "\t_files\n"
	     "\treturn\n"
	     "fi\n"
	     "_kindex_choose \"$command\" \"$words[CURRENT-1]\" \"$PREFIX\"\n"
	     "local -a all=(${=choices})\n"
	     "local found=1\n"
	     "compadd -S '' -- ${(M)all:#*:} && found=0\n"
	     "compadd -- ${all:#*:} && found=0\n"
	     "((found == 0)) || _files");
}
