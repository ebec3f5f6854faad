/* The table of commands, and the --help that comes from it. */
#include "cli/command.h"

#include "base/text.h"
#include "render/grid.h"

#include <ctype.h>
#include <stdlib.h>

const struct command *const COMMANDS[] = {
#define COMMAND(name) &(name),
#include "cli/commands.def"
	NULL,
};

/* Takes over `text`. */
static void print_paragraph(char *text)
{
	print_and_free("", text, stdout);
}

static char *usage_of(const struct command *command)
{
	char *usage = text_copy(command->name);

	if (command->operands != NULL)
		join_onto(&usage, " ", command->operands);
	return usage;
}

static void print_targets(void)
{
	puts("\nA target is one of these:");
	for (size_t i = 0; TARGET_KINDS[i] != NULL; i++) {
		char *const form = target_form(TARGET_KINDS[i]);

		print_option(&(struct option){form, .help = TARGET_KINDS[i]->help}, "");
		free(form);
	}
}

static void print_formats(const char *lead, enum content content)
{
	char *const names = format_names(content);

	print_paragraph(text_format("%s: %s.", lead, names));
	free(names);
}

static void print_statuses(const struct command *command, const char *own)
{
	if (command->trouble_status != 0)
		print_paragraph(text_format("Exit status: %s.", own));
	else
		print_paragraph(text_format("Exit status: 2 bad usage or input, a failed test or "
					    "an incomplete run; %s%sotherwise 0.",
					    own != NULL ? own : "", own != NULL ? "; " : ""));
}

static void print_own_help(const struct command *command, const char *program)
{
	struct option *const options = options_of(command);
	char *const usage = usage_of(command);

	printf("usage: %s %s [OPTIONS]\n\n%c%s.\n\n", program, usage,
	       toupper((unsigned char)command->summary[0]), command->summary + 1);
	for (size_t i = 0; options[i].name != NULL; i++)
		print_option(&options[i], "");
	if (command->takes_targets)
		print_targets();
	putchar('\n');
	if (command->content != CONTENT_NONE)
		print_formats("Formats", command->content);
	print_statuses(command, command->statuses);
	free(usage);
	free(options);
}

/* An option of all the commands, and the first that takes it. */
struct listed_option {
	struct option option;
	const struct command *command;
};

static struct listed_option *list_options(size_t *count)
{
	struct listed_option *listed = NULL;

	for (size_t i = 0; COMMANDS[i] != NULL; i++) {
		struct option *const options = options_of(COMMANDS[i]);

		for (const struct option *option = options; option->name != NULL; option++) {
			bool is_new = true;

			for (size_t j = 0; j < *count; j++)
				is_new &= !text_equal(listed[j].option.name, option->name);
			if (is_new)
				*APPEND(listed, *count) =
					(struct listed_option){*option, COMMANDS[i]};
		}
		free(options);
	}
	return listed;
}

static void print_general_help(const char *program)
{
	size_t count = 0;
	struct listed_option *const listed = list_options(&count);

	for (size_t i = 0; COMMANDS[i] != NULL; i++) {
		char *const usage = usage_of(COMMANDS[i]);

		if (COMMANDS[i]->chosen_by == NULL)
			printf("%-6s %s %-19s %s\n", i == 0 ? "usage:" : "", program, usage,
			       COMMANDS[i]->summary);
		free(usage);
	}
	printf("\n'%s COMMAND --help' shows the options that a command takes.\n\n", program);
	for (size_t i = 0; i < count; i++) {
		const char *const name = listed[i].command->name;
		char *const prefix = name != NULL ? text_format("%s: ", name) : text_copy("");

		print_option(&listed[i].option, prefix);
		free(prefix);
	}
	print_targets();
	putchar('\n');
	print_formats("Formats of runs", CONTENT_REPORTS);
	print_formats("Of verdicts", CONTENT_COMPARISON);
	print_statuses(COMMANDS[0], VERDICT_STATUSES);
	for (size_t i = 0; COMMANDS[i] != NULL; i++)
		if (COMMANDS[i]->trouble_status != 0)
			print_paragraph(text_format("Of %s: %s.", COMMANDS[i]->name,
						    COMMANDS[i]->statuses));
	free(listed);
}

void print_help(const struct command *command, const char *program)
{
	if (command->name != NULL)
		print_own_help(command, program);
	else
		print_general_help(program);
}
