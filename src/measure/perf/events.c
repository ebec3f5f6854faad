#include "measure/perf/perf.h"

#include "base/base.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define FORK_EVENT "PERF_RECORD_FORK("

enum { PROCESS_ID_LIMIT = 1 << 22 }; /* Linux's PID_MAX_LIMIT */

/* "26857 K  12681.137169761:  ffffffff816d96d7 zap_range+0xb87" */
struct event {
	long process; /* -1 in the last moments of one that was already waited for */
	char mode;    /* K for the kernel, U for user space */
	uint64_t at_ns;
	char *detail;
};

struct counting {
	const struct bare_run *bare;
	struct profile *profile;
	bool *descends;   /* from the test's program, by process id */
	uint64_t *starts; /* the address of each of the profile's functions */
	size_t start_count;
};

static bool parse_event(char *line, struct event *event)
{
	char *rest = NULL;

	event->process = strtol(line, &rest, 10);
	if (rest == line)
		return false;
	rest += strspn(rest, " ");
	event->mode = *rest;
	rest += strcspn(rest, "0123456789");

	const uint64_t seconds = strtoull(rest, &rest, 10);

	if (*rest != '.' || strspn(rest + 1, "0123456789") != 9)
		return false;
	event->at_ns = seconds * NS_PER_SECOND + strtoull(rest + 1, &rest, 10);
	if (*rest != ':')
		return false;
	event->detail = text_trim(rest + 1);
	return true;
}

static bool is_process_id(long process)
{
	return process > 0 && process < PROCESS_ID_LIMIT;
}

static bool is_ours(const struct counting *counting, long process)
{
	return process == counting->bare->process ||
	       (is_process_id(process) && counting->descends[process]);
}

/* "CHILD:THREAD):(PARENT:THREAD)". Ids are used again, so a stranger's fork clears the mark. */
static bool take_fork(struct counting *counting, const char *ids)
{
	const char *const parent = strchr(ids, '(');
	const long child = strtol(ids, NULL, 10);

	if (parent != NULL && is_process_id(child))
		counting->descends[child] = is_ours(counting, strtol(parent + 1, NULL, 10));
	return parent != NULL;
}

static void count_function(struct counting *counting, const char *name, uint64_t start)
{
	struct call_tree *const tree = &counting->profile->tree;
	size_t call = 1;

	while (call <= counting->start_count &&
	       (counting->starts[call - 1] != start || !text_equal(tree->calls[call].name, name)))
		call++;
	if (call > counting->start_count) {
		*APPEND(counting->starts, counting->start_count) = start;
		call_tree_append(tree, CALL_ROOT, name);
	}
	tree->calls[call].count++;
}

/* "ADDRESS NAME+0xOFFSET". Where a function starts tells it from another of the same name. */
static bool take_kernel_sample(struct counting *counting, char *detail)
{
	char *name = NULL;
	const uint64_t address = strtoull(detail, &name, 16);
	char *const offset = strrchr(name, '+');

	if (*name != ' ')
		return false;
	if (offset == NULL) {
		count_function(counting, UNKNOWN_FUNCTION, 0);
	} else {
		*offset = '\0';
		count_function(counting, text_trim(name), address - strtoull(offset + 1, NULL, 16));
	}
	return true;
}

static bool take_event(struct counting *counting, const struct event *event)
{
	const struct bare_run *const bare = counting->bare;

	if (text_starts_with(event->detail, FORK_EVENT))
		return take_fork(counting, event->detail + strlen(FORK_EVENT));
	if (text_starts_with(event->detail, "PERF_RECORD_"))
		return true;
	if (event->at_ns < bare->from_ns || event->at_ns >= bare->to_ns)
		return true;
	if (!is_ours(counting, event->process))
		counting->profile->other_samples++;
	else if (event->mode == 'U')
		counting->profile->user_samples++;
	else
		return event->mode == 'K' && take_kernel_sample(counting, event->detail);
	return true;
}

void events_count(int events, const struct bare_run *bare, struct profile *profile,
		  struct error *error)
{
	struct counting counting = {.bare = bare,
				    .profile = profile,
				    .descends = allocate(PROCESS_ID_LIMIT, sizeof(bool))};
	struct line_reader reader = {.descriptor = events};
	struct line line;
	struct event event;
	uint64_t last_number = 0;
	bool understood = true;

	while (understood && lines_next(&reader, &line)) {
		/* Only the start matters of a line with a very long user-space name. */
		const bool continues = line.too_long && reader.number == last_number;

		last_number = reader.number;
		if (!continues && line.length > 0)
			understood =
				parse_event(line.text, &event) && take_event(&counting, &event);
	}
	free(counting.descends);
	free(counting.starts);
	if (!understood)
		error_set(error,
			  "perf script printed a line that kindex does not understand: %.200s",
			  line.text);
	if (reader.error != 0)
		error_set(error, "cannot read a temporary file: %s", strerror(reader.error));
}
