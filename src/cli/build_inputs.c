#include "cli/build.h"

#include "base/bytes.h"
#include "base/child.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/text.h"

#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every libc's headers */

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
#define CONFIG_VARIABLE "KCONFIG_CONFIG"

/* Drops quotes, and fills in ~ and variables. $PWD is the folder of the build, wherever that is. */
static char *expanded(const char *word)
{
	struct bytes path = {0};

	if (*word == '~' && environment_text("HOME") != NULL) {
		bytes_add_text(&path, environment_text("HOME"));
		word++;
	}
	while (*word != '\0') {
		if (*word != '$') {
			bytes_add(&path, word, strchr("'\"{}", *word) == NULL);
			word++;
			continue;
		}
		word += 1 + (word[1] == '{');

		char *const name = text_format("%.*s", (int)strspn(word, NAME_LETTERS), word);
		const char *const value = text_equal(name, "PWD") ? "." : environment_text(name);

		bytes_add_text(&path, value != NULL ? value : "");
		word += strlen(name);
		free(name);
	}
	bytes_add(&path, "", 1);
	return (char *)path.data;
}

/* The top of its build tree, or else its folder. */
static char *output_of(const char *image)
{
	for (const char *tail = image; *tail != '\0'; tail++)
		if ((tail == image || tail[-1] == '/') &&
		    fnmatch("arch/*/boot/*", tail, FNM_PATHNAME) == 0)
			return text_format("%.*s.", (int)(tail - image), image);
	return text_format("%.*s.", (int)(path_last_part(image) - image), image);
}

/* Any word may be a path, as in O=out, -C out, or OUT=out; make O=$OUT. */
static void take_word(struct build *build, const char *word, struct words *config_names)
{
	const char *const equals = strchr(word, '=');
	char *const path = expanded(equals != NULL ? equals + 1
						   : word + (text_starts_with(word, "-C") ? 2 : 0));
	glob_t files;

	if (text_starts_with(word, CONFIG_VARIABLE "="))
		words_take_once(config_names, text_copy(path));
	if (path[0] == '/' && glob(path, GLOB_NOCHECK, NULL, &files) == 0) {
		for (size_t i = 0; i < files.gl_pathc; i++)
			words_take_once(&build->named, text_copy(files.gl_pathv[i]));
		globfree(&files);
	}
	if (path[0] != '\0' && path[0] != '-')
		words_take_once(&build->outputs, text_copy(path));
	free(path);
}

/* What follows > or tee is written, and so is no input. */
static struct words words_but_logs(const char *command)
{
	static const char SEPARATORS[] = " \t\n;&|<>()`";
	struct words words = {0};
	bool is_written = false;

	while (*command != '\0') {
		const size_t gap = strspn(command, SEPARATORS);
		char *const word =
			text_format("%.*s", (int)strcspn(command + gap, SEPARATORS), command + gap);
		const char *const quote = strpbrk(word, "'\"");
		const char *const end =
			quote != NULL ? strchr(command + gap + (quote - word) + 1, *quote) : NULL;

		is_written |= memchr(command, '>', gap) != NULL;
		if (!is_written || text_ends_with(word, ".config"))
			words_add(&words, word);
		/* What is quoted may be a command, or one path with spaces. */
		if (!is_written && end != NULL)
			words_take(&words, text_format("%.*s",
						       (int)(end + strcspn(end, SEPARATORS) -
							     command - (ptrdiff_t)gap),
						       command + gap));
		is_written = text_equal(word, "tee") || (is_written && word[0] == '-');
		command += gap + strlen(word);
		free(word);
	}
	return words;
}

struct build build_of(const char *command, const char *image)
{
	struct build build = {.command = command};
	struct words words = words_but_logs(command);
	struct words names = {0};

	words_add(&names, ".config");
	words_add(&build.outputs, ".");
	if (environment_text(CONFIG_VARIABLE) != NULL)
		words_take_once(&names, text_copy(environment_text(CONFIG_VARIABLE)));
	if (environment_text("KBUILD_OUTPUT") != NULL)
		words_add(&build.outputs, environment_text("KBUILD_OUTPUT"));
	if (image != NULL)
		words_take(&build.outputs, output_of(image));
	for (size_t i = 0; i < words.count; i++)
		take_word(&build, words.list[i], &names);
	for (size_t i = 0; i < names.count; i++)
		for (size_t j = 0; j < build.outputs.count; j++)
			words_take_once(&build.configs,
					path_from(build.outputs.list[j], names.list[i]));
	words_free(&names);
	words_free(&words);
	return build;
}

void build_free(struct build *build)
{
	words_free(&build->outputs);
	words_free(&build->configs);
	words_free(&build->named);
	free(build->kernel_id);
}

static bool steers_build(const char *variable, const char *command)
{
	static const char *const KBUILD_VARIABLES[] = {
		"KBUILD_*",        "KCONFIG_*", "K*FLAGS=*",     "ARCH=*",
		"CROSS_COMPILE=*", "LLVM*",     "LOCALVERSION=*"};
	const int length = (int)strcspn(variable, "=");
	char *const plain = text_format("$%.*s", length, variable);
	char *const braced = text_format("${%.*s", length, variable);
	bool steers = (strstr(command, plain) != NULL || strstr(command, braced) != NULL) &&
		      !text_starts_with(variable, "_=");

	for (size_t i = 0; i < COUNT_OF(KBUILD_VARIABLES); i++)
		steers |= fnmatch(KBUILD_VARIABLES[i], variable, 0) == 0;
	free(plain);
	free(braced);
	return steers;
}

uint64_t build_tools_digest(const struct build *build)
{
	static const char *const ASK[] = {"sh", "-c",
					  "for tool in \"${CROSS_COMPILE}gcc\" clang; do LC_ALL=C "
					  "\"$tool\" --version 2>/dev/null; done",
					  NULL};
	char cause[CAUSE_BYTES];
	char versions[1024] = "";
	uint64_t digest = 0;
	uint64_t variables = 0;
	int status = 0;
	int answer = child_capture((struct child_plan){ASK, .input = NO_INPUT}, &status, cause,
				   &(struct error){0});

	read_all(answer, versions, sizeof versions - 1);
	close_once(&answer);
	/* A sum, since their order is the shell's. */
	for (char *const *variable = environ; *variable != NULL; variable++) {
		uint64_t own = 0;

		if (steers_build(*variable, build->command))
			digest_add_text(&own, *variable);
		variables += own;
	}
	digest_add_text(&digest, build->command);
	digest_add_text(&digest, versions);
	digest_add_number(&digest, variables);
	return digest;
}
