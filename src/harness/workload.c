#include "harness/workload.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/text.h"
#include "harness/figure.h"
#include "model/loop_protocol.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 2000, SHOWN_LINES = 20 };

static int output = -1;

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

static _Noreturn void fail_with_output(const char *cause)
{
	const char *const last_line = show_last_output();

	loop_fail(last_line != NULL ? text_format("%s; its last line: %s", cause, last_line)
				    : cause);
}

void workload_prepare(void)
{
	static struct error error;

	close_once(&output);
	output = open_scratch_file(&error);
	if (output < 0)
		loop_fail(error.text);
}

pid_t workload_start(const char *const *words, void (*prepare)(void))
{
	char cause[CAUSE_BYTES];
	const pid_t child = child_start(&(struct child_plan){.words = words,
							     .input = NO_INPUT,
							     .output = output,
							     .prepare = prepare,
							     .errors = output},
					cause);

	if (child < 0)
		loop_fail(cause);
	return child;
}

void workload_end(int wait_status, const char *title)
{
	char cause[CAUSE_BYTES];

	if (wait_status == 0)
		return;
	cause_of_exit(cause, title, wait_status);
	fail_with_output(cause);
}

void workload_run(const char *const *words, const char *title)
{
	workload_end(child_wait(workload_start(words, NULL)), title);
}

static _Noreturn void fail_at(const char *problem, const char *line, const char *title)
{
	loop_fail(text_format("%s %s: %s", title, problem, text_printable_copy(line)));
}

double workload_figure(const char *pattern, enum figure_kind kind, uint64_t ns, const char *title)
{
	static struct line_reader reader;
	regmatch_t found[2];
	regex_t compiled;
	struct line line;
	uint64_t matches = 0;
	double sum = 0;

	if (regcomp(&compiled, pattern, REG_EXTENDED) != 0)
		loop_fail("the pattern is no regular expression here");
	reader = (struct line_reader){.descriptor = output};
	must(lseek(output, 0, SEEK_SET), "lseek");
	while (lines_next(&reader, &line)) {
		char *rest = NULL;

		/* A program that shows its progress begins each line anew. */
		for (char *text = strtok_r(line.text, "\r", &rest); text != NULL;
		     text = strtok_r(NULL, "\r", &rest)) {
			if (regexec(&compiled, text, COUNT_OF(found), found, 0) != 0)
				continue;
			if (matches++ > 0 && kind != FIGURE_ADDS_UP)
				fail_at("must match one line, and also matches this one", text,
					title);

			struct figure figure = {.period_s = kind == FIGURE_PER_SECOND ? 1 : 0};
			const char *const problem = figure_in_match(text, pattern, found, &figure);

			if (problem != NULL)
				fail_at(problem, text, title);
			sum += figure.number *
			       (figure.period_s > 0 ? seconds_of(ns) / figure.period_s : 1);
		}
	}
	regfree(&compiled);
	if (matches == 0 || !(sum > 0 && sum < (double)INT64_MAX))
		fail_with_output(text_format(matches == 0
						     ? "%s matches no line of the output"
						     : "%s finds no number of operations above 0",
					     title));
	return sum;
}

static const char *required(const char *variable)
{
	if (environment_text(variable) == NULL)
		loop_fail("only a run of kindex can start it, as PEER:NAME");
	return environment_text(variable);
}

const char *peer_path(void)
{
	return required(PEER_VARIABLE);
}

const char *peer_test(void)
{
	return required(POINT_VARIABLE);
}

const char *peer_workers(void)
{
	return required(COPIES_VARIABLE);
}
