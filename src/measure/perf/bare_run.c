#include "measure/perf/perf.h"

#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "base/words.h"
#include "model/derivations.h"
#include "model/loop_protocol.h"
#include "model/record/record.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_NS (50 * NS_PER_MS)
#define LAST_POLL_NS NS_PER_MS

static struct words environment_for(const char *test)
{
	static const char *const FIXED[] = {FIXED_ENVIRONMENT, WINDOW_VARIABLE "=1"};
	static const char *const KEPT[] = {"UB_TMPDIR", "TMPDIR"};
	struct words environment = {0};

	for (size_t i = 0; i < COUNT_OF(FIXED); i++)
		words_add(&environment, FIXED[i]);
	for (size_t i = 0; i < COUNT_OF(KEPT); i++)
		if (environment_text(KEPT[i]) != NULL)
			words_take(&environment,
				   text_format("%s=%s", KEPT[i], environment_text(KEPT[i])));
	if (point_in(test) != NULL)
		words_take(&environment, text_format(POINT_VARIABLE "=%s", point_in(test)));
	return environment;
}

static void start(struct bare_run *bare, const char *program, const char *test, uint64_t length_ns,
		  int messages)
{
	char *const seconds = text_format("%.6f", seconds_of(length_ns));
	const char *const words[] = {program, seconds, NULL};
	struct words environment = environment_for(test);
	const struct child_plan plan = {.words = words,
					.environment = (const char *const *)environment.list,
					.input = messages,
					.output = messages,
					.prepare = lead_own_group_and_die_with_parent,
					.errors = messages};

	bare->process = child_start(&plan, bare->failure);
	bare->from_ns = clock_now_ns();
	words_free(&environment);
	free(seconds);
}

static void await_end(struct bare_run *bare, uint64_t due_ns, uint64_t patience_ns)
{
	int status = 0;
	bool ended = false;

	while (!ended && !interrupted() && clock_now_ns() < due_ns + patience_ns) {
		const uint64_t now = clock_now_ns();

		clock_sleep_until(now < due_ns ? least(now + POLL_NS, due_ns) : now + LAST_POLL_NS);
		ended = waitpid(bare->process, &status, WNOHANG) != 0;
	}
	bare->to_ns = clock_now_ns();
	kill(-bare->process, SIGKILL);
	if (!ended) {
		child_wait(bare->process);
		snprintf(bare->failure, sizeof bare->failure, "it did not finish in time");
	} else if (status != 0) {
		cause_of_exit(bare->failure, "its program", status);
	}
}

static void take_window(struct bare_run *bare, struct record *window)
{
	bare->version = record_whole(window, "version");
	bare->from_ns = record_whole(window, "from_ns");
	bare->to_ns = record_within(window, "to_ns", bare->from_ns + 1, UINT64_MAX);
	if (window->bad_key != NULL)
		snprintf(bare->failure, sizeof bare->failure,
			 "its program gave a bad window (run make)");
}

static void take_message(struct bare_run *bare, char *text)
{
	static const char COMPLAINT[] = "kindex: ";
	static const char COUNT[] = "COUNT|";
	struct record record;

	if (text_starts_with(text, COMPLAINT)) {
		const char *const after_name = strstr(text + strlen(COMPLAINT), ": ");

		if (after_name != NULL)
			snprintf(bare->failure, sizeof bare->failure, "%s", after_name + 2);
	} else if (text_starts_with(text, COUNT)) {
		char *const loops = text + strlen(COUNT);

		loops[strcspn(loops, "|")] = '\0';
		if (!parse_whole(loops, &bare->loops))
			bare->loops = 0;
	} else if (record_parse(text, &record) == NULL && record_is(&record, "window")) {
		take_window(bare, &record);
	}
}

struct bare_run run_bare(const char *folder, const char *test, uint64_t length_ns,
			 uint64_t patience_ns, struct error *error)
{
	struct line_reader messages = {.descriptor = open_scratch_file(error)};

	if (messages.descriptor < 0)
		return (struct bare_run){0};

	char *const program = text_format("%s/%.*s", folder, (int)program_name_length(test), test);
	struct bare_run bare = {0};
	struct line line;

	start(&bare, program, test, length_ns, messages.descriptor);
	if (bare.process > 0)
		await_end(&bare, bare.from_ns + length_ns, patience_ns);
	lseek(messages.descriptor, 0, SEEK_SET);
	while (lines_next(&messages, &line))
		take_message(&bare, line.text);
	close(messages.descriptor);
	if (bare.loops == 0 && bare.failure[0] == '\0')
		snprintf(bare.failure, sizeof bare.failure, "its program counted no loops");

	free(program);
	return bare;
}
