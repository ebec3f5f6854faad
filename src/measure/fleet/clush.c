#include "measure/fleet/fleet.h"

#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/keeper.h"
#include "base/signals.h"
#include "base/text.h"
#include "base/words.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WAIT_STEP_MS = 200 };

/* A file, since thousands of names are too long for an argument. */
static int list_hosts(const struct fleet *fleet, struct error *error)
{
	struct bytes names = {0};

	for (size_t i = 0; i < fleet->count; i++) {
		bytes_add_text(&names, fleet->hosts[i].name);
		bytes_add_text(&names, "\n");
	}

	const int descriptor = scratch_file_with(names.data, names.size, error);

	free(names.data);
	return descriptor;
}

static struct words command_line(const struct fleet_plan *plan, int host_file, struct error *error)
{
	struct words words = {0};

	words_add(&words, "clush");
	words_add(&words, "--color=never");
	words_add(&words, "--hostfile");
	words_take(&words, path_for_child(host_file, error));
	words_take(&words, text_format("--command_timeout=%" PRIu64, plan->limit_s));
	if (plan->worker != NULL)
		words_take(&words, text_format("--worker=%s", plan->worker));
	if (plan->fanout > 0)
		words_take(&words, text_format("--fanout=%" PRIu64, plan->fanout));
	/* All else goes by standard input, where no shell and no % pattern of ClusterShell's sees
	 * it. */
	words_add(&words, "sh");
	return words;
}

static void prepare_clush(void)
{
	/* So that what a host has measured reaches us at once. */
	setenv("PYTHONUNBUFFERED", "1", 1);
}

/* Takes "HOST: " off the front of a line. Gives NULL, and leaves the line, if that is no host. */
static struct host *take_label(const struct fleet *fleet, struct line *line)
{
	char *const colon = strstr(line->text, ": ");

	if (colon == NULL)
		return NULL;
	*colon = '\0';

	struct host *const host = fleet_host(fleet, line->text);

	*colon = ':';
	if (host != NULL) {
		line->length -= (size_t)(colon - line->text) + strlen(": ");
		line->text = colon + strlen(": ");
	}
	return host;
}

static void read_output(struct fleet *fleet, struct line_reader *output, pid_t clush,
			line_taker *take_line, void *context, const struct error *error)
{
	struct pollfd watched = {.fd = output->descriptor, .events = POLLIN};
	struct line line;

	for (;;) {
		while (lines_take(output, &line)) {
			struct host *const host = take_label(fleet, &line);

			if (host != NULL && !error_is_set(error))
				take_line(context, host, &line);
		}
		if (output->ended)
			return;
		/* Each host stops, and cleans up, when it finds its output closed. */
		if (interrupted() || error_is_set(error))
			kill(clush, SIGTERM);
		if (poll(&watched, 1, WAIT_STEP_MS) > 0)
			lines_fill(output);
	}
}

static void set_last_words(struct host *host, const char *words)
{
	free(host->last_words);
	host->last_words =
		text_copy(text_starts_with(words, "kindex: ") ? words + strlen("kindex: ") : words);
}

/* "clush: NODES: command timeout" */
static void mark_late_hosts(struct fleet *fleet, char *nodes, uint64_t limit_s, struct error *error)
{
	char *const words = text_format("it did not finish in %" PRIu64
					" s (if it is only slow, raise --max-time)",
					limit_s);

	*strrchr(nodes, ':') = '\0';

	struct fleet late = fleet_of_nodes(nodes, error);

	for (size_t i = 0; i < late.count; i++)
		if (fleet_host(fleet, late.hosts[i].name) != NULL)
			set_last_words(fleet_host(fleet, late.hosts[i].name), words);
	fleet_free(&late);
	free(words);
}

static void take_error(struct fleet *fleet, struct line line, uint64_t limit_s, struct error *error)
{
	static const char OWN[] = "clush: ";
	const bool is_own = text_starts_with(line.text, OWN);

	if (is_own) {
		line.text += strlen(OWN);
		line.length -= strlen(OWN);
	}
	if (is_own && text_ends_with(line.text, ": command timeout")) {
		mark_late_hosts(fleet, line.text, limit_s, error);
		return;
	}

	struct host *const host = take_label(fleet, &line);

	/* A bare exit status says less than the host itself did. */
	if (host != NULL && *text_trim(line.text) != '\0' && (!is_own || host->last_words == NULL))
		set_last_words(host, text_trim(line.text));
	else if (host == NULL && line.length > 0 && !interrupted())
		complain("clush says: %s", line.text);
}

static void read_errors(struct fleet *fleet, int errors, uint64_t limit_s, struct error *error)
{
	struct line_reader *const reader = allocate(1, sizeof *reader);
	struct line line;

	reader->descriptor = errors;
	lseek(errors, 0, SEEK_SET);
	while (!error_is_set(error) && lines_next(reader, &line))
		take_error(fleet, line, limit_s, error);
	free(reader);
}

/* Gives its process, or -1. */
static pid_t start_clush(const struct fleet *fleet, const struct fleet_plan *plan, int output,
			 int errors, struct error *error)
{
	int host_file = list_hosts(fleet, error);
	struct words words = command_line(plan, host_file, error);
	struct child_plan child = {
		.words = (const char *const *)words.list,
		.input = scratch_file_with(plan->script.data, plan->script.size, error),
		.output = output,
		.errors = errors,
		.inherited = {host_file},
		.prepare = prepare_clush,
	};
	char cause[CAUSE_BYTES] = "";

	give_keeper(&child, LEFTOVERS_END);

	const pid_t clush = error_is_set(error) ? -1 : child_start(&child, cause);

	if (clush < 0)
		error_set(error, "fleet needs ClusterShell: %s (install clustershell)", cause);
	close_once(&child.input);
	close_once(&host_file);
	words_free(&words);
	return clush;
}

void clush_run(struct fleet *fleet, const struct fleet_plan *plan, line_taker *take_line,
	       void *context, struct error *error)
{
	int ends[2];

	if (!open_pipe(ends)) {
		error_set(error, "pipe: %s", strerror(errno));
		return;
	}

	struct line_reader output = {.descriptor = ends[0]};
	int errors = open_scratch_file(error);
	const pid_t clush = start_clush(fleet, plan, ends[1], errors, error);

	close(ends[1]);
	if (clush >= 0) {
		read_output(fleet, &output, clush, take_line, context, error);
		child_wait(clush);
		read_errors(fleet, errors, plan->limit_s, error);
	}
	close_once(&errors);
	close(ends[0]);
}
