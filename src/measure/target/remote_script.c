#include "measure/target/payload.h"

#include "base/base.h"
#include "base/files.h"
#include "base/text.h"
#include "measure/target/carried.h"
#include "model/agent_protocol.h"
#include "stats/random.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { BYTES_PER_LINE = 2048 };

/* mkdir fails on a name that is taken, so nobody else can own the folder. `test -x` fails on a
 * file system that is mounted noexec. A command may leave folders that are read-only. */
static const char MAKE_FOLDER[] =
	"umask 077\n"
	"d=\n"
	"fail() { echo \"kindex: $1\" >&2; exit 2; }\n"
	"clean() { [ -z \"$d\" ] || rm -rf -- \"$d\" 2>/dev/null || { chmod -R u+rwx \"$d\"; rm "
	"-rf -- \"$d\"; }; }\n"
	"guard() { trap clean EXIT; trap 'exit 2' HUP INT TERM PIPE; }\n"
	"guard\n"
	"for base in \"${TMPDIR:-/tmp}\" /var/tmp \"$HOME\"; do\n"
	"mkdir -- \"$base/$name\" 2>/dev/null || continue\n"
	"case $base in /*) d=$base/$name ;; *) d=$PWD/$base/$name ;; esac\n"
	"echo >\"$d/catalog\" && chmod 700 \"$d/catalog\" && [ -x \"$d/catalog\" ] && break\n"
	"clean; d=\n"
	"done\n"
	"[ -n \"$d\" ] || fail 'the far side has no folder in which programs can be written and "
	"run "
	"(tried TMPDIR or /tmp, /var/tmp and HOME)'\n"
	"put() { printf \"$1\" >&3 || fail \"cannot write in $d on the far side\"; }\n";

static const char CHECK_FIT[] =
	"exec 3>&-\n"
	"chmod 700 \"$d\"/*\n"
	"\"$d/kindex-agent\" </dev/null >/dev/null || fail \"the programs, which are "
	"for "
	"$cpu, do not run on the far side, which is $(uname -sm): its CPU or its libc differs "
	"(build "
	"for it with make bundle CC=... LDFLAGS=-static, and name that folder in UB_BINDIR)\"\n";

#define CARRIED_FOLDER "carried"
#define LIBRARY_FOLDER "libraries"
#define USE_LIBRARIES                                                                              \
	"export LD_LIBRARY_PATH=\"$d/" LIBRARY_FOLDER "${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n"

static const char PREPARE_CARRIED[] =
	"folder() { [ -d \"$1\" ] || mkdir -p -- \"$1\" || fail \"cannot write in $d on the far "
	"side\"; }\n"
	"folder \"$d/" LIBRARY_FOLDER "\"\n"
	"export " CARRIED_ROOT_VARIABLE "=\"$d/" CARRIED_FOLDER "\"\n";

/* Takes over `text`. */
static void add_and_free(struct bytes *script, char *text)
{
	bytes_add_text(script, text);
	free(text);
}

/* As a word of the script, on the heap. */
static char *quoted_text(const char *text)
{
	return words_join(&(struct words){(char *[]){(char *)text, NULL}, 1});
}

/* The same for a path in the private folder. */
static char *path_there(const char *folder, const char *path)
{
	char *const quoted = quoted_text(path);
	char *const word = text_format("\"$d\"/%s%s", folder, quoted);

	free(quoted);
	return word;
}

/* printf is the only decoder that every shell has. An escape needs all three digits only if a
 * digit follows, and so digits are escaped too. */
static void add_file(struct bytes *script, const char *path, const struct bytes *file)
{
	add_and_free(script, text_format("exec 3>%s\nput '", path));
	for (size_t i = 0; i < file->size; i++) {
		char escape[8];

		if (i > 0 && i % BYTES_PER_LINE == 0)
			bytes_add_text(script, "'\nput '");
		snprintf(escape, sizeof escape, isalpha(file->data[i]) ? "%c" : "\\%o",
			 file->data[i]);
		bytes_add_text(script, escape);
	}
	bytes_add_text(script, "'\n");
}

static void add_carried_file(struct bytes *script, const struct carried_file *file,
			     struct error *error)
{
	char *const path = path_there(CARRIED_FOLDER, file->path);

	add_and_free(script, text_format("f=%s\nfolder \"${f%s}\"\n", path,
					 S_ISDIR(file->mode) ? "" : "%/*"));
	if (file->link != NULL) {
		char *const link = quoted_text(file->link);

		add_and_free(script,
			     text_format("[ -e \"$f\" ] || [ -L \"$f\" ] || ln -s -- %s \"$f\"\n",
					 link));
		free(link);
	} else if (S_ISREG(file->mode)) {
		const struct bytes content = bytes_of_file(file->path, SIZE_MAX, error);
		char stamp[32] = "";
		struct tm parts;

		add_file(script, "\"$f\"", &content);
		if ((file->mode & S_IXUSR) != 0)
			bytes_add_text(script, "chmod 700 \"$f\"\n");
		if (gmtime_r(&file->time, &parts) != NULL &&
		    strftime(stamp, sizeof stamp, "%Y%m%d%H%M.%S", &parts) > 0)
			add_and_free(script, text_format("TZ=UTC0 touch -t %s \"$f\"\n", stamp));
		free(content.data);
	}
	free(path);
}

/* Its parts belong with the far side's loader, and our own programs rely on them already. */
static bool is_of_libc(const char *library)
{
	static const char *const STEMS[] = {"ld-",    "libc.",       "libm.",
					    "libdl.", "libpthread.", "librt."};

	for (size_t i = 0; i < COUNT_OF(STEMS); i++)
		if (text_starts_with(path_last_part(library), STEMS[i]))
			return true;
	return false;
}

static void add_library(struct bytes *script, const char *library, struct error *error)
{
	char *const path = path_there(LIBRARY_FOLDER "/", path_last_part(library));
	const struct bytes content = bytes_of_file(library, SIZE_MAX, error);

	add_file(script, path, &content);
	free(content.data);
	free(path);
}

/* A command gets the agent's folder and environment. */
static void add_carried(struct bytes *script, const struct carried *carried, struct error *error)
{
	bytes_add_text(script, PREPARE_CARRIED);
	/* Links come last, so that nothing is written through one however the far side reads names.
	 */
	for (int links = 0; links <= 1; links++)
		for (size_t i = 0; i < carried->count && !error_is_set(error); i++)
			if ((carried->files[i].link != NULL) == links)
				add_carried_file(script, &carried->files[i], error);
	for (size_t i = 0; i < carried->libraries.count; i++)
		if (!is_of_libc(carried->libraries.list[i]))
			add_library(script, carried->libraries.list[i], error);
	bytes_add_text(script, "exec 3>&-\n" USE_LIBRARIES);
	if (carried->folder == NULL)
		return;
	for (size_t i = carried->program_folders.count; i > 0; i--) {
		char *const folder =
			path_there(CARRIED_FOLDER, carried->program_folders.list[i - 1]);

		add_and_free(script, text_format("PATH=%s:$PATH\n", folder));
		free(folder);
	}

	char *const folder = path_there(CARRIED_FOLDER, carried->folder);

	add_and_free(script, text_format("folder %s\ncd %s || exit 2\n", folder, folder));
	free(folder);
}

struct bytes remote_script(const char *programs, const struct settings *settings,
			   const char *program, const struct words *arguments, struct error *error)
{
	struct carried carried = carried_of(settings, error);
	struct words names = payload_files(programs, settings, error);
	const struct bytes agent = payload_read(programs, "kindex-agent", error);
	char *const quoted = words_join(arguments);
	struct bytes script = {0};

	add_and_free(&script,
		     text_format("name=kindex.%016" PRIx64 ".$$ cpu='%s'\n", random_fresh(),
				 architecture_name(payload_architecture(&agent))));
	bytes_add_text(&script, MAKE_FOLDER);
	for (size_t i = 0; i < names.count; i++) {
		/* It is the largest file, and a slow machine takes a second to unpack it. */
		if (text_equal(names.list[i], "kindex-measure") &&
		    !text_equal(program, names.list[i]))
			continue;

		const struct bytes file = payload_read(programs, names.list[i], error);
		char *const path = path_there("", names.list[i]);

		add_file(&script, path, &file);
		free(path);
		free(file.data);
	}
	bytes_add_text(&script, CHECK_FIT);
	if (carried.count > 0)
		add_carried(&script, &carried, error);
	/* The subshell cleans up even if its parent is killed. All is on one line, which the shell
	 * has read to its end before the program starts to read. */
	add_and_free(&script, text_format("(guard; \"$d/%s\" %s); exit\n", program, quoted));
	carried_free(&carried);
	free(quoted);
	free(agent.data);
	words_free(&names);
	return script;
}

struct bytes remote_script_in_place(const char *folder, const char *program)
{
	char *const path = text_format("%s%s/%s", folder[0] == '/' ? "" : "./", folder, program);
	struct words words = {0};
	struct bytes script = {0};

	words_add(&words, "exec");
	words_add(&words, path);
	add_and_free(&script, words_join(&words));
	bytes_add_text(&script, "\n");
	words_free(&words);
	free(path);
	return script;
}
