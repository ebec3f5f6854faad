/* The user's own workload, in the user's environment. One loop is one run of it. */
#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/text.h"
#include "loop.h"
#include "model/loop_protocol.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 2000, SHOWN_LINES = 20 };

static int no_input;
static int output;

/* Prints the last lines on standard error, and gives the very last. */
static const char *show_last_output(void)
{
	static char text[SHOWN_BYTES + 1];
	const off_t end = lseek(output, 0, SEEK_END);
	const ssize_t size =
		pread(output, text, SHOWN_BYTES, end > SHOWN_BYTES ? end - SHOWN_BYTES : 0);
	const char *lines[SHOWN_LINES];
	size_t count = 0;
	char *rest = NULL;

	for (ssize_t i = 0; i < size; i++)
		if (text[i] == '\0' || text[i] == '\t')
			text[i] = ' ';
	for (char *line = strtok_r(text, "\r\n", &rest); line != NULL;
	     line = strtok_r(NULL, "\r\n", &rest)) {
		text_make_printable(line);
		lines[count++ % SHOWN_LINES] = line;
	}
	for (size_t i = count > SHOWN_LINES ? count - SHOWN_LINES : 0; count > 1 && i < count; i++)
		fprintf(stderr, "| %s\n", lines[i % SHOWN_LINES]);
	return count > 0 ? lines[(count - 1) % SHOWN_LINES] : NULL;
}

static void run_in_shell(const char *option, const char *text)
{
	const char *const words[] = {"/bin/sh", "-c", "--", text, NULL};
	char cause[CAUSE_BYTES];
	const pid_t shell = child_start(
		&(struct child_plan){
			.words = words, .input = no_input, .output = output, .errors = output},
		cause);

	if (shell < 0)
		loop_fail(cause);

	const int status = child_wait(shell);

	if (status == 0)
		return;

	const char *const last_line = show_last_output();

	cause_of_exit(cause, option, status);
	loop_fail(last_line != NULL ? text_format("%s; its last line: %s", cause, last_line)
				    : cause);
}

static int fresh_output(void)
{
	static struct error error;
	const int file = open_scratch_file(&error);

	if (file < 0)
		loop_fail(error.text);
	return file;
}

static void set_up(void)
{
	if (environment_text(COMMAND_VARIABLE) == NULL)
		loop_fail("it needs --command");
	no_input = must(open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null");
	if (environment_text(PREPARE_VARIABLE) != NULL) {
		output = fresh_output();
		run_in_shell("--prepare", environment_text(PREPARE_VARIABLE));
		must(close(output), "close");
	}
	output = fresh_output();
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		run_in_shell("--command", environment_text(COMMAND_VARIABLE));
}

const struct loop LOOP = {
	.name = "command",
	.suite = "command",
	.label = "Command: Real Time",
	.unit = "s",
	.unsliced = true,
	.samples = 3,
	.summary = "one run of --command",
	.tools = "/bin/sh",
	.version = 1,
	.set_up = set_up,
	.run = run,
};
