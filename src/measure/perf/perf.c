#include "measure/perf/perf.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/lines.h"
#include "base/signals.h"
#include "base/text.h"
#include "base/words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOW_TO_INSTALL                                                                             \
	"install linux-perf on Debian, linux-tools-$(uname -r) on Ubuntu, or perf elsewhere"

enum { SUMMARY_BYTES = 300 };

/*
 * Every CPU is sampled, unless it is idle (:I). An event that follows children starts its period
 * afresh in each, and so misses most of a short life: two thirds of spawn.
 * cat echoes a byte once perf records, and ends the recording when its input closes.
 */
#define RECORD_COMMAND                                                                             \
	"perf record --all-cpus --event cpu-clock:I --count %" PRIu64                              \
	" --clockid CLOCK_MONOTONIC --no-buildid --no-buildid-cache --output /proc/self/fd/%d "    \
	"-- cat"

#define STATS_COMMAND "perf report --stats --input /proc/self/fd/%d"

/* Without --kallsyms, a stale vmlinux in the current folder could supply the names. */
#define SCRIPT_COMMAND                                                                             \
	"perf script --kallsyms /proc/kallsyms --ns --show-task-events "                           \
	"--fields pid,misc,time,ip,sym,symoff --input /proc/self/fd/%d"

static bool goes_on(const struct perf *perf)
{
	if (interrupted())
		error_set(perf->error, INTERRUPTED);
	return !error_is_set(perf->error);
}

/* Gives its process, or -1. Takes over `command`. The user's locale and perf configuration would
 * change the output. */
static pid_t launch(const struct perf *perf, char *command, int input, int output)
{
	static const char *const KEPT[] = {"PATH", "LD_LIBRARY_PATH"};
	struct words words = words_split(command, perf->error);
	struct words environment = words_split("LC_ALL=C PERF_CONFIG=/dev/null", perf->error);
	char cause[CAUSE_BYTES] = "";

	for (size_t i = 0; i < COUNT_OF(KEPT); i++)
		if (environment_text(KEPT[i]) != NULL)
			words_take(&environment,
				   text_format("%s=%s", KEPT[i], environment_text(KEPT[i])));

	const struct child_plan plan = {.words = (const char *const *)words.list,
					.environment = (const char *const *)environment.list,
					.input = input,
					.output = output,
					.prepare = lead_own_group,
					.errors = perf->messages,
					.inherited = {perf->data}};
	const pid_t process = error_is_set(perf->error) ? -1 : child_start(&plan, cause);
	const int error = errno;

	words_free(&environment);
	words_free(&words);
	free(command);
	if (process < 0 && error == ENOENT)
		error_set(perf->error,
			  "profile needs Linux's perf, which is not in PATH (" HOW_TO_INSTALL ")");
	if (process < 0)
		error_set(perf->error, "cannot run perf: %s", cause);
	return process;
}

static void renew_messages(struct perf *perf)
{
	close_once(&perf->messages);
	perf->messages = open_scratch_file(perf->error);
}

static bool has_said(const struct perf *perf, const char *phrase)
{
	struct line_reader reader = {.descriptor = perf->messages};
	struct line line;

	lseek(perf->messages, 0, SEEK_SET);
	while (lines_next(&reader, &line))
		if (strstr(line.text, phrase) != NULL)
			return true;
	return false;
}

static void refuse(const struct perf *perf, int status, const char *advice)
{
	struct line_reader reader = {.descriptor = perf->messages};
	struct line line;
	char cause[CAUSE_BYTES];
	char summary[SUMMARY_BYTES] = "";

	lseek(perf->messages, 0, SEEK_SET);
	while (lines_next(&reader, &line)) {
		const char *const text = text_trim(line.text);
		const size_t used = strlen(summary);

		if (*text != '\0')
			snprintf(summary + used, sizeof summary - used, "%s%s",
				 used > 0 ? " " : ": ", text);
	}
	cause_of_exit(cause, "perf", status);
	error_set(perf->error, "%s%s (%s)", cause, summary, advice);
}

/* Runs a command to its end, and gives a file with what it printed, or -1. */
static int output_of(struct perf *perf, char *command, const char *advice)
{
	int output = open_scratch_file(perf->error);

	renew_messages(perf);

	const pid_t process = launch(perf, command, NO_INPUT, output);
	const int status = process > 0 ? child_wait_or_end(process) : 0;

	if (goes_on(perf) && status != 0)
		refuse(perf, status, advice);
	if (error_is_set(perf->error))
		close_once(&output);
	else
		lseek(output, 0, SEEK_SET);
	return output;
}

static void refuse_to_start(struct perf *perf)
{
	close_once(&perf->lifeline);

	const int status = child_wait_or_end(perf->process);

	if (!goes_on(perf))
		return;
	if (has_said(perf, "perf_event_paranoid") || has_said(perf, "No permission") ||
	    has_said(perf, "not permitted"))
		error_set(perf->error,
			  "perf may not sample the kernel (run as root, or set sysctl "
			  "kernel.perf_event_paranoid=0; a container needs --cap-add PERFMON)");
	refuse(perf, status, "it needs a kernel with CONFIG_PERF_EVENTS, and /proc");
}

bool perf_start(struct perf *perf, uint64_t period_ns, struct error *error)
{
	int outward[2] = {-1, -1};
	int homeward[2] = {-1, -1};
	char token = '\n';

	*perf = (struct perf){.messages = -1, .data = open_scratch_file(error), .error = error};

	/* Some distributions' perf is a script, which may find no binary for this kernel. */
	int version = output_of(perf, text_copy("perf version"), HOW_TO_INSTALL);

	close_once(&version);
	renew_messages(perf);
	if (!open_pipe(outward) || !open_pipe(homeward) || !write_all(outward[1], &token, 1))
		error_set(error, "pipe: %s", strerror(errno));
	perf->lifeline = outward[1];
	perf->process = launch(perf, text_format(RECORD_COMMAND, period_ns, perf->data), outward[0],
			       homeward[1]);
	close_once(&outward[0]);
	close_once(&homeward[1]);
	if (perf->process > 0 && !read_all(homeward[0], &token, 1))
		refuse_to_start(perf);
	close_once(&homeward[0]);
	return !error_is_set(error);
}

void perf_stop(struct perf *perf)
{
	close_once(&perf->lifeline);

	const int status = child_wait_or_end(perf->process);

	if (!goes_on(perf))
		return;
	if (status != 0)
		refuse(perf, status, "if the disk is full, UB_TMPDIR names another folder");
	if (has_said(perf, "are restricted"))
		error_set(perf->error, SYMBOLS_ARE_HIDDEN);
}

/* Whether a line such as "LOST events:  3  ( 0.1%)" counts some of this kind. */
static bool counts_some(const char *line, const char *kind)
{
	return text_starts_with(line, kind) && strtoull(line + strlen(kind), NULL, 10) > 0;
}

/* A missing sample would read as time saved. */
static void refuse_gaps(const struct perf *perf, int stats)
{
	struct line_reader reader = {.descriptor = stats};
	struct line line;

	while (stats >= 0 && lines_next(&reader, &line)) {
		const char *const text = text_trim(line.text);

		if (counts_some(text, "LOST events:") || counts_some(text, "LOST_SAMPLES events:"))
			error_set(perf->error,
				  "perf lost samples, so the figures would be too low (try again "
				  "on a "
				  "quieter machine, or with UB_TMPDIR on a faster disk)");
		if (counts_some(text, "THROTTLE events:"))
			error_set(perf->error,
				  "the kernel throttled perf, so the figures would be too low (set "
				  "sysctl kernel.perf_event_max_sample_rate=10000 or more)");
	}
	close_once(&stats);
}

int perf_list_events(struct perf *perf)
{
	static const char ADVICE[] = "it could not read its own recording";

	refuse_gaps(perf, output_of(perf, text_format(STATS_COMMAND, perf->data), ADVICE));
	return output_of(perf, text_format(SCRIPT_COMMAND, perf->data), ADVICE);
}

void perf_close(struct perf *perf)
{
	close_once(&perf->lifeline);
	close_once(&perf->messages);
	close_once(&perf->data);
}
