#include "harness/shell.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "model/loop_protocol.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

/* The size and shape of the text that UnixBench sorts. */
enum { TEXT_BYTES = 8546, TEXT_LINES = 362, LINES_WITH_THE = 35, WORD_BYTES = 7 };

static const char ALL_SCRIPTS[] = "started=\n"
				  "count=0\n"
				  "while [ $count -lt $1 ]; do\n"
				  "	/bin/sh ./one &\n"
				  "	started=\"$started $!\"\n"
				  "	count=$((count + 1))\n"
				  "done\n"
				  "for script in $started; do wait $script || exit; done\n";

static const char ONE_SCRIPT[] = "set -e\n"
				 "sort <text >sorted.$$\n"
				 "od sorted.$$ | sort -n -k 1 >octal.$$\n"
				 "grep the sorted.$$ | tee found.$$ | wc >counted.$$\n"
				 "rm sorted.$$ octal.$$ found.$$ counted.$$\n";

static int complaints;

static uint32_t draw(uint32_t below)
{
	static uint32_t state = 1;

	state = state * 1664525 + 1013904223;
	return (state >> 16) % below;
}

/* Made-up words, the same every time. No letter h, so that "the" stands only where it is put. */
static void compose(char text[TEXT_BYTES])
{
	static const char LETTERS[] = "aabcdeeefgiiklmnnoopqrrssttuvwyAEIORST=$/.012";
	size_t at = 0;

	for (size_t line = 1; line <= TEXT_LINES; line++) {
		const size_t even_end = line * TEXT_BYTES / TEXT_LINES;
		const size_t end = line == TEXT_LINES ? even_end : even_end - 8 + draw(17);
		char *const start = text + at;

		for (; at < end - 1; at++)
			text[at] = (char)(draw(WORD_BYTES + 1) == 0
						  ? ' '
						  : LETTERS[draw(sizeof LETTERS - 1)]);
		text[at++] = '\n';
		if (line % (TEXT_LINES / LINES_WITH_THE) == 0 &&
		    line <= TEXT_LINES / LINES_WITH_THE * (size_t)LINES_WITH_THE)
			for (size_t i = 0; i < strlen("the"); i++)
				start[1 + i] = "the"[i];
	}
}

static void write_file(const char *name, const char *text, size_t size)
{
	const int file = must(open(name, O_WRONLY | O_CREAT, 0600), name);

	if (!write_all(file, text, size))
		loop_fail_call("write", errno);
	must(close(file), "close");
}

static void require_tools(void)
{
	struct words tools = words_between(LOOP.tools, " ");

	for (size_t i = 0; i < tools.count; i++) {
		char *const path = find_program(tools.list[i], FIXED_PATH);

		if (path == NULL)
			loop_skip(text_format("it needs the program %s", tools.list[i]));
		free(path);
	}
	words_free(&tools);
}

void shell_set_up(void)
{
	static char text[TEXT_BYTES];

	require_tools();
	must(fchdir(scratch_own_folder()), "chdir");
	compose(text);
	write_file("text", text, sizeof text);
	write_file("all", ALL_SCRIPTS, strlen(ALL_SCRIPTS));
	write_file("one", ONE_SCRIPT, strlen(ONE_SCRIPT));
	complaints =
		must(open("complaints", O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600), "open");
}

/* A shell does not tell of a failure early in a pipeline, but the program that failed does. */
static void fail_on_complaint(void)
{
	char words[CAUSE_BYTES] = "";

	if (must(pread(complaints, words, sizeof words - 1, 0), "read") == 0)
		return;
	words[strcspn(words, "\n")] = '\0';
	loop_fail(words);
}

void shell_run(const char *scripts, uint64_t loops)
{
	static const char *const ENVIRONMENT[] = {SHELL_ENVIRONMENT, NULL};
	const char *const words[] = {"/bin/sh", "./all", scripts, NULL};

	while (loops-- > 0) {
		const pid_t shell = must(fork(), "fork");

		if (shell == 0) {
			must(dup2(complaints, STDERR_FILENO), "dup2");
			execve(words[0], (char *const *)words, (char *const *)ENVIRONMENT);
			loop_fail_call(words[0], errno);
		}

		const int status = child_wait(shell);

		fail_on_complaint();
		if (status != 0)
			loop_fail_exit("a script", status);
	}
}
