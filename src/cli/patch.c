/* The diff between two commits, with the options that would build each of its files. */
#include "cli/checkout.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The diff holds each file whole. */
enum { MOST_FILES = 1000, MOST_NESTED_OBJECTS = 4 };

#define OPTION_LEAD "$(CONFIG_"

/* Its rules, each on one line. */
static struct words makefile_in(const char *commit, const char *folder, int length)
{
	static const char *const NAMES[] = {"Kbuild", "Makefile"};
	struct words lines = {0};
	struct words rules = {0};

	for (size_t i = 0; i < COUNT_OF(NAMES) && lines.count == 0; i++) {
		char *const object = text_format("%s:%.*s%s", commit, length, folder, NAMES[i]);

		run_git(GIT("cat-file", "blob", object), &lines, true);
		free(object);
	}
	for (size_t i = 0; i < lines.count; i++) {
		lines.list[i][strcspn(lines.list[i], "#")] = '\0';
		if (rules.count > 0 && text_ends_with(rules.list[rules.count - 1], "\\"))
			join_onto(&rules.list[rules.count - 1], " ", lines.list[i]);
		else
			words_add(&rules, lines.list[i]);
	}
	words_free(&lines);
	return rules;
}

/* Of a variable such as ext4-$(CONFIG_QUOTA), on the heap; NULL if it has none, or that is built
 * in. */
static char *option_lacking_in(const char *variable, const struct words *config)
{
	const char *const lead = strstr(variable, OPTION_LEAD);
	const char *const name = lead != NULL ? lead + strlen(OPTION_LEAD) : "";
	char *const setting = text_format("%.*s=y", (int)strcspn(name, "):"), name);
	char *const lacking = lead != NULL && !words_have(config, setting)
				      ? text_format("CONFIG_%s", setting)
				      : NULL;

	free(setting);
	return lacking;
}

/* The variable of a rule that lists the target, on the heap; one that is in force, if there is such
 * a one. */
static char *variable_with(const struct words *rules, const char *target,
			   const struct words *config)
{
	char *found = NULL;

	for (size_t i = 0; i < rules->count; i++) {
		const char *const equals = strchr(rules->list[i], '=');
		struct words members = words_between(equals != NULL ? equals + 1 : "", " \t\\");
		char *const variable =
			text_format("%.*s", (int)strcspn(rules->list[i], "+="), rules->list[i]);
		char *const lacking = option_lacking_in(variable, config);

		if (words_have(&members, target) && strchr(variable, '-') != NULL &&
		    (found == NULL || lacking == NULL)) {
			free(found);
			found = text_copy(text_trim(variable));
		}
		free(lacking);
		free(variable);
		words_free(&members);
	}
	return found;
}

/* Takes over `target`, which may be part of a larger object. */
static void add_lacking(struct words *options, const struct words *rules, char *target,
			const struct words *config)
{
	for (size_t depth = 0; depth < MOST_NESTED_OBJECTS && target != NULL; depth++) {
		char *const variable = variable_with(rules, target, config);
		char *const lacking = variable != NULL ? option_lacking_in(variable, config) : NULL;

		if (lacking != NULL)
			words_take_once(options, lacking);
		free(target);
		target = variable != NULL
				 ? text_format("%.*s.o", (int)(strrchr(variable, '-') - variable),
					       variable)
				 : NULL;
		free(variable);
	}
	free(target);
}

/* Each folder's makefile may name the file, or a folder on the way to it. */
static char *options_lacking_for(const char *path, const char *commit, const struct words *config)
{
	const bool is_compiled = text_ends_with(path, ".c") || text_ends_with(path, ".S");
	struct words options = {0};

	for (const char *rest = path; *rest != '\0';
	     rest += strcspn(rest, "/") + (strchr(rest, '/') != NULL)) {
		struct words rules = makefile_in(commit, path, (int)(rest - path));

		for (const char *slash = strchr(rest, '/'); slash != NULL;
		     slash = strchr(slash + 1, '/'))
			add_lacking(&options, &rules,
				    text_format("%.*s", (int)(slash + 1 - rest), rest), config);
		if (is_compiled)
			add_lacking(&options, &rules,
				    text_format("%.*so", (int)strlen(rest) - 1, rest), config);
		words_free(&rules);
	}

	char *const list = options.count > 0 ? words_list(&options, " and ") : NULL;

	words_free(&options);
	return list;
}

/* Of another architecture's own files. */
static char *architecture_lacking_for(const char *path, const struct words *config)
{
	const char *const own = words_have(config, "X86=y")     ? "arch/x86/"
				: words_have(config, "ARM64=y") ? "arch/arm64/"
								: "arch/";
	const char *const name = path + (text_starts_with(path, "arch/") ? strlen("arch/") : 0);

	return name != path && !text_starts_with(path, own) && strchr(name, '/') != NULL
		       ? text_format("ARCH=%.*s", (int)strcspn(name, "/"), name)
		       : NULL;
}

struct diff checkout_diff(const char *old, const char *new, const struct words *config)
{
	struct words names = {0};
	struct error error = {0};
	int status = 0;
	const bool is_small =
		run_git(GIT("diff-tree", "-r", "--name-only", old, new), &names, true) &&
		names.count <= MOST_FILES;

	words_free(&names);
	if (!is_small)
		return (struct diff){0};

	struct source *const patch =
		read_git(GIT("-c", "core.quotePath=false", "-c", "diff.suppressBlankEmpty=false",
			     "diff-tree", "-r", "-M", "--patch", "--unified=100000000", old, new),
			 true, &status, &error);
	struct diff diff = diff_read(patch, config);

	diff.is_known &= status == 0;
	source_close(patch);
	for (struct diff_file *file = diff.files;
	     file < diff.files + diff.count && config->count > 0; file++) {
		file->lacking = architecture_lacking_for(file->paths[NEW], config);
		if (file->lacking == NULL)
			file->lacking = options_lacking_for(file->paths[NEW], new, config);
	}
	return diff;
}
