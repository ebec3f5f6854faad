/* The tools, the variables and the configuration with which `check` builds. */
#include "cli/check/check.h"

#include "base/child.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/platform/machine.h"
#include "base/text.h"
#include "cli/build.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CONFIG_BYTES = 16 << 20 };

/* From the command line, or else the environment; NULL if it is not set. */
static const char *variable(const struct words *variables, const char *name)
{
	for (size_t i = variables->count; i-- > 0;)
		if (text_starts_with(variables->list[i], name) &&
		    variables->list[i][strlen(name)] == '=')
			return variables->list[i][strlen(name) + 1] != '\0'
				       ? variables->list[i] + strlen(name) + 1
				       : NULL;
	/* Kbuild takes no compiler from the environment. */
	return text_equal(name, "CC") || text_equal(name, "LD") ? NULL : environment_text(name);
}

/* As Kbuild spells it. LLVM is 1, a folder with a slash at its end, or a suffix such as -15. */
static char *tool_named(const struct words *variables, const char *name, const char *gnu,
			const char *llvm)
{
	const char *const choice = variable(variables, "LLVM");
	const char *const prefix = variable(variables, "CROSS_COMPILE");

	if (variable(variables, name) != NULL)
		return text_copy(variable(variables, name));
	if (choice == NULL)
		return text_format("%s%s", prefix != NULL ? prefix : "", gnu);
	return text_format("%s%s%s", text_ends_with(choice, "/") ? choice : "", llvm,
			   choice[0] == '-' ? choice : "");
}

static bool is_installed(const char *command)
{
	struct words words = words_between(command, " ");
	bool is = true;

	for (size_t i = 0; i < words.count && words.list[i][0] != '-'; i++) {
		char *const path = find_program(words.list[i], environment_text("PATH"));

		is &= path != NULL;
		free(path);
	}
	words_free(&words);
	return is;
}

/* Adds what the shell's command prints to the digest. Takes over the command. */
static bool succeeds(char *command, uint64_t *digest)
{
	char cause[CAUSE_BYTES];
	char words[1024] = "";
	int status = 0;
	int answer =
		child_capture((struct child_plan){(const char *const[]){"sh", "-c", command, NULL},
						  .input = NO_INPUT},
			      &status, cause, &(struct error){0});

	read_all(answer, words, sizeof words - 1);
	digest_add_text(digest, words);
	close_once(&answer);
	free(command);
	return status == 0;
}

static void require_tools_of_kbuild(const struct words *variables, uint64_t *digest)
{
	const bool is_llvm = variable(variables, "LLVM") != NULL;
	char *const own[] = {tool_named(variables, "CC", "gcc", "clang"),
			     tool_named(variables, "LD", "ld", "ld.lld"),
			     tool_named(variables, "NM", "nm", "llvm-nm")};
	const char *const host = variable(variables, "HOSTCC") != NULL
					 ? variable(variables, "HOSTCC")
				 : is_llvm ? own[0]
					   : "gcc";
	const char *const tools[][2] = {{own[0], strstr(own[0], "clang") != NULL ? "clang" : "gcc"},
					{own[1], is_llvm ? "lld" : "binutils"},
					{own[2], is_llvm ? "llvm" : "binutils"},
					{host, is_llvm ? "clang" : "gcc"},
					{"make", "make"},
					{"flex", "flex"},
					{"bison", "bison"},
					{"bc", "bc"},
					{"gzip", "gzip"},
					{"addr2line", "binutils"},
					{"readelf", "binutils"}};
	struct words packages = {0};
	struct words lacking = {0};

	for (size_t i = 0; i < COUNT_OF(tools); i++) {
		if (is_installed(tools[i][0]))
			continue;
		words_take_once(&lacking, text_copy(tools[i][0]));
		words_take_once(&packages, text_copy(tools[i][1]));
	}
	if (is_installed(host) &&
	    !succeeds(text_format("echo '#include <gelf.h>' | %s $(pkg-config --cflags libelf "
				  "2>/dev/null) -E - >/dev/null 2>&1",
				  host),
		      digest)) {
		words_add(&lacking, "the headers of libelf");
		words_add(&packages, "libelf-dev");
	}
	if (lacking.count > 0)
		die("a kernel cannot be built without %s (install %s)", words_list(&lacking, ", "),
		    words_list(&packages, " "));
	succeeds(text_format("export LC_ALL=C; %s --version; %s --version", own[0], own[1]),
		 digest);
	for (size_t i = 0; i < COUNT_OF(own); i++)
		free(own[i]);
}

/* Gives whether it set any option. Ours is read only to the end of its first paragraph of options,
 * if a user's stands before it. */
static bool add_options(struct bytes *config, const char *path, bool only_for_guest)
{
	struct error error = {0};
	struct source *const source = source_open(path, MOST_CONFIG_BYTES, &error);
	bool has_any = false;

	while (source != NULL && source_next(source)) {
		const bool is_text = source_flaw(source) == NULL;
		const char *const line = text_trim(source->line.text);
		const bool is_unset =
			text_starts_with(line, "# CONFIG_") && text_ends_with(line, " is not set");

		if (only_for_guest && has_any && line[0] == '\0')
			break;
		if (!is_text || (line[0] != '\0' && line[0] != '#' &&
				 !(text_starts_with(line, "CONFIG_") && strchr(line, '=') != NULL)))
			source_refuse(source,
				      "this is no line of a kernel's configuration, such as "
				      "CONFIG_SMP=y (unpack the file if it is compressed)");
		if (line[0] == '\0' || (line[0] == '#' && !is_unset))
			continue;
		bytes_add_text(config, line);
		bytes_add_text(config, "\n");
		has_any = true;
	}
	source_close(source);
	die_on(&error);
	return has_any;
}

static bool steers_our_own(const char *setting)
{
	static const char *const NAMES[] = {
		"O=", "M=", "KBUILD_OUTPUT=", "KCONFIG_CONFIG=", "KCONFIG_ALLCONFIG="};

	for (size_t i = 0; i < COUNT_OF(NAMES); i++)
		if (text_starts_with(setting, NAMES[i]))
			return true;
	return false;
}

/* Kbuild would put the date and the machine into the kernel. */
static void settle_environment(void)
{
	static const char *const UNSET[] = {"KBUILD_OUTPUT",     "KBUILD_EXTMOD", "KCONFIG_CONFIG",
					    "KCONFIG_ALLCONFIG", "MAKEFLAGS",     "MAKELEVEL",
					    "GIT_DIFF_OPTS"};
	static const char *const SET[][2] = {
		{"KBUILD_BUILD_TIMESTAMP", "Thu Jan  1 00:00:00 UTC 1970"},
		{"KBUILD_BUILD_VERSION", "1"},
		{"KBUILD_BUILD_USER", "kindex"},
		{"KBUILD_BUILD_HOST", "kindex"}};

	for (size_t i = 0; i < COUNT_OF(UNSET); i++)
		unsetenv(UNSET[i]);
	for (size_t i = 0; i < COUNT_OF(SET); i++)
		setenv(SET[i][0], SET[i][1], 1);
}

static uint64_t usable_cpus(void)
{
	struct machine machine = machine_unknown();

	platform_describe(&machine);

	const uint64_t cpus = machine_usable_cpus(&machine);

	machine_free(&machine);
	return cpus;
}

struct recipe recipe_of(struct words variables, const char *config,
			const struct file_system *system)
{
	const char *const architecture = variable(&variables, "ARCH");
	struct recipe recipe = {variables, .is_users_config = config != NULL,
				.cpus = usable_cpus()};
	char *const fragment = shared_file("kindex.config");

	for (size_t i = 0; i < variables.count; i++) {
		if (steers_our_own(variables.list[i]))
			die("check builds in a folder of its own, and takes no %s (--config FILE "
			    "takes your configuration)",
			    variables.list[i]);
		digest_add_text(&recipe.digest, variables.list[i]);
	}
	if (architecture != NULL && !text_starts_with(architecture, "x86"))
		die("check builds kernels for x86-64 only, and ARCH is %s (the command 'series' "
		    "takes a build of your own)",
		    architecture);
	if (config != NULL && !add_options(&recipe.config, config, false))
		die("%s sets no option of a kernel's configuration", config);
	add_options(&recipe.config, fragment, config != NULL);
	bytes_add_text(&recipe.config, system != NULL ? system->options : "");
	digest_add(&recipe.digest, recipe.config.data, recipe.config.size);
	bytes_add(&recipe.config, "", 1);
	settle_environment();
	require_tools_of_kbuild(&variables, &recipe.digest);
	digest_add_number(&recipe.digest, build_tools_digest(&(struct build){.command = ""}));
	free(fragment);
	return recipe;
}

/* -g1 gives line tables and little else, which BTF cannot do with. Without the folder's name in
 * them, ccache serves every tree. */
char *recipe_command(const struct recipe *recipe, const char *folder, const char *goal)
{
	const char *const flags = variable(&recipe->variables, "KCFLAGS");
	const char *const assembler_flags = variable(&recipe->variables, "KAFLAGS");
	char *const compiler = tool_named(&recipe->variables, "CC", "gcc", "clang");
	struct words words = {0};

	words_add(&words, "make");
	words_take(&words, text_format("-j%" PRIu64, recipe->cpus));
	for (size_t i = 0; i < recipe->variables.count; i++)
		words_add(&words, recipe->variables.list[i]);
	if (is_installed("ccache") && strstr(compiler, "ccache") == NULL)
		words_take(&words, text_format("CC=ccache %s", compiler));
	words_take(&words,
		   text_format("KCFLAGS=%s-fdebug-prefix-map=%s=.%s%s",
			       strstr((const char *)recipe->config.data,
				      "CONFIG_DEBUG_INFO_BTF=y") != NULL
				       ? ""
				       : "-g1 ",
			       folder, flags != NULL ? " " : "", flags != NULL ? flags : ""));
	words_take(&words, text_format("KAFLAGS=-fdebug-prefix-map=%s=. %s", folder,
				       assembler_flags != NULL ? assembler_flags : ""));

	char *command = words_join(&words);

	join_onto(&command, " ", goal);
	words_free(&words);
	free(compiler);
	return command;
}

void recipe_free(struct recipe *recipe)
{
	words_free(&recipe->variables);
	free(recipe->config.data);
}
