#include "measure/target/errand.h"

#include "base/child.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WAIT_STEP_NS (5 * NS_PER_MS)

enum { MOST_OUTPUT_BYTES = 65536, LINES_SHOWN = 3, SIGNALLED = 128 };

struct errand errand_start(const struct words *command, const char *script, struct error *error)
{
	struct errand errand = {.output = open_scratch_file(error), .status = SSH_FAILED};
	int input = scratch_file_with(script, strlen(script), error);
	const struct child_plan plan = {.words = (const char *const *)command->list,
					.input = input,
					.output = errand.output,
					.errors = errand.output,
					.prepare = lead_own_group_and_die_with_parent};
	char cause[CAUSE_BYTES];

	if (!error_is_set(error))
		errand.process = child_start(&plan, cause);
	if (errand.process < 0) {
		error_set(error, "%s (install openssh-client)", cause);
		errand.process = 0;
	}
	close_once(&input);
	return errand;
}

bool errand_has_ended(struct errand *errand)
{
	int status = 0;

	if (errand->process > 0 && waitpid(errand->process, &status, WNOHANG) != 0) {
		errand->status =
			WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
		errand->process = 0;
	}
	return errand->process == 0;
}

void errand_finish(struct errand *errand, uint64_t deadline_ns)
{
	while (!errand_has_ended(errand) && !interrupted() && clock_now_ns() < deadline_ns)
		clock_sleep_until(clock_now_ns() + WAIT_STEP_NS);
	if (errand->process == 0)
		return;
	kill(-errand->process, SIGKILL);
	child_wait(errand->process);
	errand->process = 0;
}

static struct words lines_of(const struct errand *errand)
{
	char *const text = allocate(MOST_OUTPUT_BYTES + 1, 1);
	const bool is_read = pread(errand->output, text, MOST_OUTPUT_BYTES, 0) > 0;
	const struct words lines = words_between(is_read ? text : "", "\r\n");

	free(text);
	return lines;
}

char *errand_answer(const struct errand *errand, const char *name)
{
	struct words lines = lines_of(errand);
	char *const lead = text_format(ANSWER " %s ", name);
	char *answer = NULL;

	for (size_t i = 0; i < lines.count && answer == NULL; i++) {
		char *const found = strstr(lines.list[i], lead);

		if (found != NULL)
			answer = text_copy(text_trim(found + strlen(lead)));
	}
	free(lead);
	words_free(&lines);
	return answer;
}

char *errand_complaint(const struct errand *errand)
{
	struct words lines = lines_of(errand);
	char *complaint = NULL;

	for (size_t i = lines.count > LINES_SHOWN ? lines.count - LINES_SHOWN : 0; i < lines.count;
	     i++)
		if (strstr(lines.list[i], ANSWER) == NULL)
			join_onto(&complaint, " / ", lines.list[i]);
	words_free(&lines);
	return complaint;
}

void errand_free(struct errand *errand)
{
	errand_finish(errand, 0);
	close_once(&errand->output);
}
