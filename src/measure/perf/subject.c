#include "measure/perf/subject.h"

#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/interruption.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/platform/platform.h"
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

static void prepare(void)
{
	setpgid(0, 0);
	platform_die_with_parent();
}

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

static void start(struct subject *subject, const char *program, const char *test,
		  uint64_t length_ns, int messages)
{
	char *const seconds = text_format("%.6f", (double)length_ns / (double)NS_PER_SECOND);
	const char *const words[] = {program, seconds, NULL};
	struct words environment = environment_for(test);
	const struct child_plan plan = {.words = words,
					.environment = (const char *const *)environment.list,
					.input = messages,
					.output = messages,
					.prepare = prepare,
					.errors = messages};

	subject->process = child_start(&plan, subject->failure);
	subject->from_ns = clock_now_ns();
	words_free(&environment);
	free(seconds);
}

static void await_end(struct subject *subject, uint64_t due_ns, uint64_t patience_ns)
{
	int status = 0;
	bool ended = false;

	while (!ended && !interrupted() && clock_now_ns() < due_ns + patience_ns) {
		const uint64_t now = clock_now_ns();

		clock_sleep_until(now < due_ns ? least(now + POLL_NS, due_ns) : now + LAST_POLL_NS);
		ended = waitpid(subject->process, &status, WNOHANG) != 0;
	}
	subject->to_ns = clock_now_ns();
	kill(-subject->process, SIGKILL);
	if (!ended) {
		child_wait(subject->process);
		snprintf(subject->failure, sizeof subject->failure, "it did not finish in time");
	} else if (status != 0) {
		cause_of_exit(subject->failure, "its program", status);
	}
}

static void take_window(struct subject *subject, struct record *window)
{
	subject->version = record_whole(window, "version");
	subject->from_ns = record_whole(window, "from_ns");
	subject->to_ns = record_within(window, "to_ns", subject->from_ns + 1, UINT64_MAX);
	if (window->bad_key != NULL)
		snprintf(subject->failure, sizeof subject->failure,
			 "its program gave a bad window (run make)");
}

static void take_message(struct subject *subject, char *text)
{
	static const char COMPLAINT[] = "kindex: ";
	static const char COUNT[] = "COUNT|";
	struct record record;

	if (text_starts_with(text, COMPLAINT)) {
		const char *const after_name = strstr(text + strlen(COMPLAINT), ": ");

		if (after_name != NULL)
			snprintf(subject->failure, sizeof subject->failure, "%s", after_name + 2);
	} else if (text_starts_with(text, COUNT)) {
		char *const loops = text + strlen(COUNT);

		loops[strcspn(loops, "|")] = '\0';
		if (!parse_whole(loops, &subject->loops))
			subject->loops = 0;
	} else if (record_parse(text, &record) == NULL && record_is(&record, "window")) {
		take_window(subject, &record);
	}
}

struct subject subject_run(const char *folder, const char *test, uint64_t length_ns,
			   uint64_t patience_ns)
{
	struct line_reader messages = {.descriptor = open_scratch_file()};
	char *const program = text_format("%s/%.*s", folder, (int)program_name_length(test), test);
	struct subject subject = {0};
	struct line line;

	start(&subject, program, test, length_ns, messages.descriptor);
	if (subject.process > 0)
		await_end(&subject, subject.from_ns + length_ns, patience_ns);
	lseek(messages.descriptor, 0, SEEK_SET);
	while (lines_next(&messages, &line))
		take_message(&subject, line.text);
	close(messages.descriptor);
	if (subject.loops == 0 && subject.failure[0] == '\0')
		snprintf(subject.failure, sizeof subject.failure, "its program counted no loops");

	free(program);
	return subject;
}
