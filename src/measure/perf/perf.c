#include "measure/perf/perf.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/interruption.h"
#include "base/io.h"
#include "base/lines.h"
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

void end_if_interrupted(void)
{
	if (interrupted())
		die("interrupted; no profile was saved");
}

/* Ctrl-C must reach only us, so that the ending has one order. */
static void lead_own_group(void)
{
	setpgid(0, 0);
}

/* Takes over `command`. The user's locale and perf configuration would change the output. */
static pid_t launch(const struct perf *perf, char *command, int input, int output)
{
	static const char *const KEPT[] = {"PATH", "LD_LIBRARY_PATH"};
	struct words words = words_split(command);
	struct words environment = words_split("LC_ALL=C PERF_CONFIG=/dev/null");
	char cause[CAUSE_BYTES];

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
					.inherited = perf->data};
	const pid_t process = child_start(&plan, cause);
	const int error = errno;

	words_free(&environment);
	words_free(&words);
	free(command);
	if (process < 0 && error == ENOENT)
		die("profile needs Linux's perf, which is not in PATH (" HOW_TO_INSTALL ")");
	if (process < 0)
		die("cannot run perf: %s", cause);
	return process;
}

static void renew_messages(struct perf *perf)
{
	close_once(&perf->messages);
	perf->messages = open_scratch_file();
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

static _Noreturn void refuse(const struct perf *perf, int status, const char *advice)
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
	die("%s%s (%s)", cause, summary, advice);
}

/* Runs a command to its end, and gives a file with what it printed. */
static int output_of(struct perf *perf, char *command, const char *advice)
{
	const int nothing = open_scratch_file();
	const int output = open_scratch_file();

	renew_messages(perf);

	const int status = child_wait_or_end(launch(perf, command, nothing, output));

	close(nothing);
	end_if_interrupted();
	if (status != 0)
		refuse(perf, status, advice);
	lseek(output, 0, SEEK_SET);
	return output;
}

static _Noreturn void refuse_to_start(struct perf *perf)
{
	close_once(&perf->lifeline);

	const int status = child_wait_or_end(perf->process);

	end_if_interrupted();
	if (has_said(perf, "perf_event_paranoid") || has_said(perf, "No permission") ||
	    has_said(perf, "not permitted"))
		die("perf may not sample the kernel (run as root, or set sysctl "
		    "kernel.perf_event_paranoid=0; a container needs --cap-add PERFMON)");
	refuse(perf, status, "it needs a kernel with CONFIG_PERF_EVENTS, and /proc");
}

struct perf perf_start(uint64_t period_ns)
{
	struct perf perf = {.messages = -1, .data = open_scratch_file()};
	int outward[2];
	int homeward[2];
	char token = '\n';

	/* Some distributions' perf is a script, which may find no binary for this kernel. */
	close(output_of(&perf, text_copy("perf version"), HOW_TO_INSTALL));
	renew_messages(&perf);
	if (!open_pipe(outward) || !open_pipe(homeward) || !write_all(outward[1], &token, 1))
		die("pipe: %s", strerror(errno));
	perf.lifeline = outward[1];
	perf.process = launch(&perf, text_format(RECORD_COMMAND, period_ns, perf.data), outward[0],
			      homeward[1]);
	close(outward[0]);
	close(homeward[1]);
	if (!read_all(homeward[0], &token, 1))
		refuse_to_start(&perf);
	close(homeward[0]);
	return perf;
}

void perf_stop(struct perf *perf)
{
	close_once(&perf->lifeline);

	const int status = child_wait_or_end(perf->process);

	end_if_interrupted();
	if (status != 0)
		refuse(perf, status, "if the disk is full, UB_TMPDIR names another folder");
	if (has_said(perf, "are restricted"))
		die(SYMBOLS_ARE_HIDDEN);
}

/* Whether a line such as "LOST events:  3  ( 0.1%)" counts some of this kind. */
static bool counts_some(const char *line, const char *kind)
{
	return text_starts_with(line, kind) && strtoull(line + strlen(kind), NULL, 10) > 0;
}

/* A missing sample would read as time saved. */
static void refuse_gaps(int stats)
{
	struct line_reader reader = {.descriptor = stats};
	struct line line;

	while (lines_next(&reader, &line)) {
		const char *const text = text_trim(line.text);

		if (counts_some(text, "LOST events:") || counts_some(text, "LOST_SAMPLES events:"))
			die("perf lost samples, so the figures would be too low (try again on a "
			    "quieter machine, or with UB_TMPDIR on a faster disk)");
		if (counts_some(text, "THROTTLE events:"))
			die("the kernel throttled perf, so the figures would be too low (set "
			    "sysctl kernel.perf_event_max_sample_rate=10000 or more)");
	}
	close(stats);
}

int perf_list_events(struct perf *perf)
{
	static const char ADVICE[] = "it could not read its own recording";

	refuse_gaps(output_of(perf, text_format(STATS_COMMAND, perf->data), ADVICE));

	const int events = output_of(perf, text_format(SCRIPT_COMMAND, perf->data), ADVICE);

	close_once(&perf->messages);
	close_once(&perf->data);
	return events;
}
