#include "harness/workload.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/text.h"
#include "model/loop_protocol.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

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

/* Whether a number goes on across this place in a line. */
static bool is_within_number(const char *line, const char *place)
{
	const char *const before = place - (place > line && strchr(".,", place[-1]) != NULL);
	const char *const after = place + (before == place && (*place == '.' || *place == ','));

	return before > line && isdigit((unsigned char)before[-1]) &&
	       isdigit((unsigned char)*after);
}

/* As in 12k. */
static bool has_prefix(const char *end)
{
	return *end != '\0' && strchr("kKMGT", *end) != NULL && !isalpha((unsigned char)end[1]);
}

/* Commas may stand between its thousands. Gives its end. */
static const char *read_number(const char *text, double *number)
{
	size_t length = strspn(text, DIGITS);
	char *end = NULL;

	*number = strtod(text, &end);
	if (length == 0 || length > 3 || *end != ',')
		return end;
	for (; text[length] == ',' && strspn(text + length + 1, DIGITS) == 3; length += 4)
		*number = *number * 1000 + strtod(text + length + 1, &end);
	return end;
}

static double figure_in(const char *line, const regmatch_t found[2], const char *title)
{
	const bool has_group = found[1].rm_so >= 0;
	char *const part = has_group ? text_format("%.*s", (int)(found[1].rm_eo - found[1].rm_so),
						   line + found[1].rm_so)
				     : text_copy(line + found[0].rm_so);
	const size_t lead = strcspn(part, DIGITS);
	const char *const start = line + found[has_group].rm_so + lead;
	double number = 0;
	const char *const end = start + (read_number(part + lead, &number) - (part + lead));

	/* What the pattern itself has matched beside the number is no part of it. */
	const bool may_begin_early = start == line + found[0].rm_so;
	const bool may_go_on =
		!has_group || end < line + found[1].rm_eo || end == line + found[0].rm_eo;

	if (end == start || (may_begin_early && is_within_number(line, start)) ||
	    (may_go_on && (is_within_number(line, end) || has_prefix(end))))
		loop_fail(text_format("%s finds no number, or only a part of one, in this line: %s",
				      title, text_printable_copy(line)));
	free(part);
	return number;
}

double workload_figure(const char *pattern, bool adds_up, const char *title)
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
		if (regexec(&compiled, line.text, COUNT_OF(found), found, 0) != 0)
			continue;
		if (matches++ > 0 && !adds_up)
			loop_fail(
				text_format("%s must match one line, and also matches this one: %s",
					    title, text_printable_copy(line.text)));
		sum += figure_in(line.text, found, title);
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
