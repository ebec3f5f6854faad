/* Tests from outside the tree. See docs/tests.md. */
#include "cli/command.h"

#include "base/bytes.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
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
static char *folder_of_tests;
static struct words names;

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
	char *const path = text_format("%s/%s", folder_of_tests, name);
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
	char *const link = text_format("%s/%s", folder_of_tests, name);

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

static void make_programs_folder(const struct job *job)
{
	char *const programs = realpath(job->programs, NULL);
	struct error error = {0};
	struct words files = {0};
	struct words bases = {0};

	if (programs == NULL || !folder_names(programs, &files))
		die("cannot read the folder %s: %s", job->programs, strerror(errno));
	make_folder(scratch_folder(), &error);
	die_on(&error);
	words_add(&bases, scratch_folder());
	words_add(&bases, "/var/tmp");
	if (environment_text("HOME") != NULL)
		words_add(&bases, environment_text("HOME"));
	folder_of_tests = private_folder(&bases, "UB_TMPDIR", job);
	words_free(&bases);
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

	char *const program = text_format("%s/%s", folder_of_tests, name);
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

/* The compiler lists them for make. */
static void add_own_headers(struct bytes *text, const char *source)
{
	struct words words = compiler_of(folder_of_tests);
	char cause[CAUSE_BYTES];
	struct error error = {0};
	int status = 0;

	words_add(&words, "-MM");
	words_take(&words, text_format("-isystem%s/devel", folder_of_tests));
	words_take(&words, text_format("%s%s", source[0] == '-' ? "./" : "", source));

	int rule = child_capture(
		(struct child_plan){(const char *const *)words.list, .input = NO_INPUT}, &status,
		cause, &error);
	char *const path = rule >= 0 ? path_for_child(rule, &error) : NULL;

	words_free(&words);
	die_on(&error);
	if (path == NULL)
		die("%s needs the compiler that built kindex: %s", source, cause);
	if (status != 0)
		die("%s does not build; see the compiler's messages above", source);

	struct bytes list = read_file(NULL, path);

	bytes_add(&list, "", 1);
	for (char *end = strstr((char *)list.data, "\\\n"); end != NULL; end = strstr(end, "\\\n"))
		*end = ' ';
	words = words_split((char *)list.data, &(struct error){0});
	/* The object and the source come first. */
	for (size_t i = 2; i < words.count; i++) {
		const struct bytes header =
			bytes_of_file(words.list[i], SOURCE_MAX_BYTES, &(struct error){0});

		bytes_add(text, header.data, header.size);
		free(header.data);
	}
	words_free(&words);
	free(list.data);
	free(path);
	close_once(&rule);
}

static void compile(const char *source, const char *name)
{
	struct bytes text = read_file(NULL, source);

	add_own_headers(&text, source);

	const uint32_t hash = checksum((const char *)text.data, text.size);
	struct words words = compiler_of(folder_of_tests);
	char cause[CAUSE_BYTES];

	words_add(&words, "-Wall");
	words_add(&words, "-D_GNU_SOURCE="); /* as a file would define it itself */
	words_take(&words, text_format("-DKINDEX_SOURCE_HASH=%" PRIu32 "U", hash > 0 ? hash : 1));
	words_take(&words, text_format("-I%s/devel", folder_of_tests));
	words_take(&words, text_format("%s%s", source[0] == '-' ? "./" : "", source));
	words_take(&words, text_format("%s/devel/libloop.a", folder_of_tests));
	words_add(&words, "-lm");
	words_take(&words, text_format("-o%s/%s", folder_of_tests, name));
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

void own_tests_build(struct job *job)
{
	for (size_t i = job->arguments->command->takes_targets ? SIDES : 0;
	     i < job->settings.name_count; i++) {
		const char *const source = job->settings.names[i];

		if (!text_ends_with(source, SOURCE_SUFFIX))
			continue;
		if (names.count == 0)
			make_programs_folder(job);
		job->programs = folder_of_tests;
		words_take(&names, name_for(source, job));

		const char *const name = job->settings.names[i] = names.list[names.count - 1];

		compile(source, name);

		char *const entry = text_format("entry test=%s suite=" OWN_SUITE "\n", name);

		append_to("catalog", entry, strlen(entry));
		free(entry);
	}
}
