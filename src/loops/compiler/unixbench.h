/* One of UnixBench's own programs, which counts for itself. One run of it is a sample. */
#ifndef KINDEX_LOOPS_COMPILER_UNIXBENCH_H
#define KINDEX_LOOPS_COMPILER_UNIXBENCH_H

#include "base/child.h"
#include "base/files.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/text.h"
#include "loop.h"
#include "model/loop_protocol.h"

#include <stdlib.h>
#include <string.h>

#define UNIXBENCH_PROGRAM .suite = "compiler", .unsliced = true

/* The figure of its line "COUNT|figure|...". */
static double counted;

static inline void read_count(int output)
{
	static struct line_reader reader;
	struct line line;

	reader = (struct line_reader){.descriptor = output};
	must(lseek(output, 0, SEEK_SET), "lseek");
	while (lines_next(&reader, &line)) {
		if (!text_starts_with(line.text, "COUNT|"))
			continue;

		char *const figure = line.text + strlen("COUNT|");

		figure[strcspn(figure, "|")] = '\0';
		if (parse_real(text_trim(figure), &counted) && counted > 0)
			return;
	}
	loop_fail("UnixBench's program printed no COUNT line with a figure above 0");
}

/* `argument` may be NULL. */
static inline void run_unixbench(const char *argument)
{
	static struct error error;
	char cause[CAUSE_BYTES];

	if (environment_text(UNIXBENCH_VARIABLE) == NULL)
		loop_fail("it needs --unixbench");

	char *const path = text_format("%s/%s", environment_text(UNIXBENCH_VARIABLE), LOOP.name);
	const int output = open_scratch_file(&error);

	if (output < 0)
		loop_fail(error.text);

	const pid_t program = child_start(
		&(struct child_plan){.words = (const char *const[]){path, argument, NULL},
				     .input = NO_INPUT,
				     .output = output,
				     .errors = output},
		cause);

	if (program < 0)
		loop_fail(cause);
	must_reap(program, path);
	read_count(output);
	must(close(output), "close");
	free(path);
}

#endif
