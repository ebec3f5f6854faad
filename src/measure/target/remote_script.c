#include "measure/target/payload.h"

#include "base/base.h"
#include "stats/random.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTES_PER_LINE = 2048 };

/* mkdir fails on a name that is taken, so nobody else can own the folder. `test -x` fails on a
 * file system that is mounted noexec. */
static const char MAKE_FOLDER[] =
	"umask 077\n"
	"d=\n"
	"fail() { echo \"kindex: $1\" >&2; exit 2; }\n"
	"clean() { [ -z \"$d\" ] || rm -rf -- \"$d\"; }\n"
	"guard() { trap clean EXIT; trap 'exit 2' HUP INT TERM PIPE; }\n"
	"guard\n"
	"for base in \"${TMPDIR:-/tmp}\" /var/tmp \"$HOME\"; do\n"
	"mkdir -- \"$base/$name\" 2>/dev/null || continue\n"
	"d=$base/$name\n"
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
	"\"$d/kindex-measure\" --version </dev/null >/dev/null || fail \"the programs, which are "
	"for "
	"$cpu, do not run on the far side, which is $(uname -sm): its CPU or its libc differs "
	"(build "
	"for it with make bundle CC=... LDFLAGS=-static, and name that folder in UB_BINDIR)\"\n";

/* Takes over `text`. */
static void add_and_free(struct bytes *script, char *text)
{
	bytes_add_text(script, text);
	free(text);
}

/* printf is the only decoder that every shell has. An escape needs all three digits only if a
 * digit follows, and so digits are escaped too. */
static void add_file(struct bytes *script, const char *name, const struct bytes *file)
{
	add_and_free(script, text_format("exec 3>\"$d/%s\"\nput '", name));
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

struct bytes remote_script(const char *programs, const struct settings *settings,
			   const char *program, const struct words *arguments, struct error *error)
{

	struct words names = payload_files(programs, settings, error);
	const struct bytes agent = payload_read(programs, "kindex-agent", error);
	char *const quoted = words_join(arguments);
	struct bytes script = {0};

	add_and_free(&script,
		     text_format("name=kindex.%016" PRIx64 ".$$ cpu='%s'\n", random_fresh(),
				 architecture_name(payload_architecture(&agent))));
	bytes_add_text(&script, MAKE_FOLDER);
	for (size_t i = 0; i < names.count; i++) {
		const struct bytes file = payload_read(programs, names.list[i], error);

		add_file(&script, names.list[i], &file);
		free(file.data);
	}
	bytes_add_text(&script, CHECK_FIT);
	/* The subshell cleans up even if its parent is killed. All is on one line, which the shell
	 * has read to its end before the program starts to read. */
	add_and_free(&script, text_format("(guard; \"$d/%s\" %s); exit\n", program, quoted));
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
