/* kindex-agent runs on the target. It reads a plan of requests up to `go`, carries it out, and only
 * then answers, so that no traffic of ours falls inside a slice. */
#include "agent/agent.h"
#include "agent/group.h"
#include "base/base.h"
#include "base/files.h"
#include "base/io.h"
#include "base/lines.h"
#include "base/platform/platform.h"
#include "base/self.h"
#include "base/signals.h"
#include "base/text.h"
#include "model/agent_protocol.h"

#include <stdlib.h>
#include <unistd.h>

static const char *next_line(struct line_reader *input)
{
	struct line line;

	while (!lines_take(input, &line)) {
		if (input->ended)
			return NULL;
		if (watch_wait(STDIN_FILENO, UINT64_MAX))
			lines_fill(input);
	}
	return line.text;
}

static bool serve_plan(struct agent *agent, struct line_reader *input)
{
	char **plan = NULL;
	size_t count = 0;
	const char *line = NULL;

	while ((line = next_line(input)) != NULL && !text_equal(line, "go"))
		*APPEND(plan, count) = text_copy(line);
	for (size_t i = 0; i < count; i++) {
		struct record request;
		const char *const problem = record_parse(plan[i], &request);

		if (problem != NULL)
			die("agent: a bad request: %s", problem);
		if (line != NULL)
			requests_carry_out(agent, &request);
		free(plan[i]);
	}
	free(plan);
	writer_simple(&agent->out, "done", NULL, NULL);
	return line != NULL && writer_flush(&agent->out);
}

int main(int count, char **words)
{
	static struct line_reader input = {.descriptor = STDIN_FILENO};
	static char folder[FOLDER_BYTES];
	static struct agent agent = {folder, {.descriptor = STDOUT_FILENO, .framed = true}};

	occupy_standard_descriptors();
	platform_close_inherited();
	signals_normalise();
	/* The kernel hands process 1 every boot argument that it does not know itself. */
	if (init_is_due())
		init_take_over();
	else if (count != 1)
		die("kindex-agent is started by kindex, and takes no arguments");
	if (!find_own_folder(words[0], folder))
		die("agent: cannot tell which folder it is in (call it by its path)");
	raise_descriptor_limit(); /* each copy of each test costs one */
	platform_adopt_orphans();
	watch_begin();
	atexit(group_end_all);
	writer_simple(&agent.out, "agent", "protocol", AGENT_PROTOCOL);
	if (!writer_flush(&agent.out))
		return EXIT_TROUBLE;
	while (serve_plan(&agent, &input))
		continue;
	return EXIT_SUCCESS;
}
