/* Tests from outside the tree. See docs/tests.md. */
#include "cli/command.h"

#include "base/bytes.h"
#include "base/child.h"
#include "base/files.h"
#include "base/janitor.h"
#include "base/number.h"
#include "base/self.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SOURCE_SUFFIX ".c"

enum { SOURCE_MAX_BYTES = 1 << 24, NAME_MAX_BYTES = 48 };

/* They last until the program ends. */
static struct janitor janitor;
static struct janitor_order order = {.duty = JANITOR_FRESH_FOLDER};
static struct words names;

static void tidy_up(void)
{
	janitor_dismiss(&janitor);
	words_free(&names);
}

static struct bytes read_file(const char *folder, const char *name)
{
	char *const path = folder != NULL ? text_format("%s/%s", folder, name) : text_copy(name);
	struct error error = {0};
	const struct bytes file = bytes_of_file(path, SOURCE_MAX_BYTES, &error);

	free(path);
	die_on(&error);
	return file;
}

static void append_to(const char *name, const void *data, size_t size)
{
	char *const path = text_format("%s/%s", order.path, name);
	FILE *const file = fopen(path, "a");

	if (file == NULL || chmod(path, S_IRWXU) != 0)
		die("cannot write %s: %s", path, strerror(errno));
	fwrite(data, 1, size, file);
	close_output(file, path);
	free(path);
}

/* The agent finds the tests beside its own file, so that is a copy. Links do for the tests. */
static void mirror(const char *programs, const char *name)
{
	char *const original = text_format("%s/%s", programs, name);
	char *const link = text_format("%s/%s", order.path, name);

	if (text_equal(name, "catalog") || text_equal(name, "kindex-agent")) {
		const struct bytes file = read_file(programs, name);

		append_to(name, file.data, file.size);
		free(file.data);
	} else if (symlink(original, link) != 0) {
		die("cannot write %s: %s", link, strerror(errno));
	}
	free(original);
	free(link);
}

static void make_programs_folder(const char *given, const char *invoked_as)
{
	char *const programs = realpath(given, NULL);
	struct error error = {0};
	struct words files = {0};
	char own_folder[FOLDER_BYTES];
	char cause[CAUSE_BYTES];

	if (programs == NULL || !folder_names(programs, &files) ||
	    !find_own_folder(invoked_as, own_folder))
		die("cannot read the folder %s: %s", given, strerror(errno));
	make_folder(scratch_folder(), &error);
	die_on(&error);
	snprintf(order.path, sizeof order.path, "%s/kindex.XXXXXX", scratch_folder());
	if (!janitor_hire(&janitor, own_folder, &order, cause))
		die("%s", cause);
	if (order.error != 0)
		die("cannot make a folder in %s: %s (UB_TMPDIR names another folder)",
		    scratch_folder(), strerror(order.error));
	atexit(tidy_up);
	for (size_t i = 0; i < files.count; i++)
		mirror(programs, files.list[i]);
	words_free(&files);
	free(programs);
}

static char *name_for(const char *source, const struct job *job)
{
	const char *const file = path_last_part(source);
	char *const name = text_format(
		"%.*s", (int)least(strlen(file) - strlen(SOURCE_SUFFIX), NAME_MAX_BYTES), file);

	for (char *letter = name; *letter != '\0'; letter++)
		if (!isalnum((unsigned char)*letter) && *letter != '_')
			*letter = '-';

	char *const program = text_format("%s/%s", order.path, name);
	struct catalog catalog = open_catalog(job);
	const bool is_taken = catalog_knows(&catalog, name) || access(program, F_OK) == 0;

	catalog_free(&catalog);
	free(program);
	if (!text_is_name(name))
		die("%s: a test is named after its file, which must begin with a letter or a digit",
		    source);
	if (is_taken)
		die("%s: a test is named after its file, and '%s' is taken (rename the file)",
		    source, name);
	return name;
}

/* The one that built the harness, with its flags. */
static struct words compiler_of(const char *programs)
{
	struct bytes line = read_file(programs, "devel/compiler");
	struct error error = {0};

	bytes_add(&line, "", 1);

	const struct words words = words_split(text_trim((char *)line.data), &error);

	free(line.data);
	die_on(&error);
	return words;
}

static void compile(const char *source, const char *name)
{
	const struct bytes text = read_file(NULL, source);
	const uint32_t hash = checksum((const char *)text.data, text.size);
	struct words words = compiler_of(order.path);
	char cause[CAUSE_BYTES];

	words_add(&words, "-Wall");
	words_add(&words, "-D_GNU_SOURCE="); /* as a file would define it itself */
	words_take(&words, text_format("-DKINDEX_SOURCE_HASH=%" PRIu32 "U", hash > 0 ? hash : 1));
	words_take(&words, text_format("-I%s/devel", order.path));
	words_take(&words, text_format("%s%s", source[0] == '-' ? "./" : "", source));
	words_take(&words, text_format("%s/devel/libloop.a", order.path));
	words_add(&words, "-lm");
	words_take(&words, text_format("-o%s/%s", order.path, name));
	free(text.data);

	const pid_t compiler =
		child_start(&(struct child_plan){.words = (const char *const *)words.list,
						 .input = NO_INPUT,
						 .output = STDERR_FILENO},
			    cause);

	words_free(&words);
	if (compiler < 0)
		die("%s needs the compiler that built kindex: %s", source, cause);
	if (child_wait(compiler) != 0)
		die("%s does not build; see the compiler's messages above", source);
}

void own_tests_build(struct job *job, const char *invoked_as)
{
	for (size_t i = job->arguments->command->takes_targets ? SIDES : 0;
	     i < job->settings.name_count; i++) {
		const char *const source = job->settings.names[i];

		if (!text_ends_with(source, SOURCE_SUFFIX))
			continue;
		if (names.count == 0)
			make_programs_folder(job->programs, invoked_as);
		job->programs = order.path;
		words_take(&names, name_for(source, job));

		const char *const name = job->settings.names[i] = names.list[names.count - 1];

		compile(source, name);

		char *const entry = text_format("entry test=%s suite=" OWN_SUITE "\n", name);

		append_to("catalog", entry, strlen(entry));
		free(entry);
	}
}
