#include "agent/group.h"

#include "base/base.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "model/agent_protocol.h"
#include "model/derivations.h"
#include "model/loop_protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every libc's headers */

/* A path of the host's, where it lies here. On the heap, or NULL. */
static char *carried_path(const char *path)
{
	const char *const root = environment_text(CARRIED_ROOT_VARIABLE);

	return path != NULL ? text_format("%s%s", root != NULL ? root : "", path) : NULL;
}

struct launch launch_from(const char *folder, struct record *request, uint64_t copies)
{
	const char *const test = record_name(request, "test");
	const char *const peer = record_find(request, "peer");

	return (struct launch){
		.test = text_copy(test),
		.program = text_format("%s/%.*s", folder, (int)program_name_length(test), test),
		.copies = peer != NULL ? 1 : copies,
		.workers = copies,
		.timeout_ns = record_whole(request, "timeout_ns"),
		.beyond_index = record_find(request, "beyond_index") != NULL,
		.command = text_copy(record_find(request, "command")),
		.prepare = text_copy(record_find(request, "prepare")),
		.unixbench = carried_path(record_find(request, "unixbench")),
		.operations = text_copy(record_find(request, "ops")),
		.peer = carried_path(peer),
		.name = text_format("%08lx%016" PRIx64, (unsigned long)getpid(), clock_now_ns()),
		.in_threads = record_find(request, "threads") != NULL,
		.is_apart = record_find(request, "apart") != NULL,
	};
}

bool launch_is_users(const struct launch *launch)
{
	return launch->command != NULL || launch->peer != NULL;
}

bool launch_runs_whole(const struct launch *launch)
{
	return launch_is_users(launch) || launch->unixbench != NULL;
}

void launch_free(struct launch *launch)
{
	free(launch->test);
	free(launch->program);
	free(launch->command);
	free(launch->operations);
	free(launch->peer);
	free(launch->prepare);
	free(launch->unixbench);
	free(launch->name);
}

static void set(struct words *environment, const char *name, const char *value)
{
	if (value != NULL)
		words_take(environment, text_format("%s=%s", name, value));
}

/* A test may change its folder. */
static void set_scratch_folder(struct words *environment)
{
	char *const folder = realpath(scratch_folder(), NULL);

	set(environment, "TMPDIR", folder != NULL ? folder : scratch_folder());
	free(folder);
}

static void add_copy_variables(struct words *environment, const struct launch *launch,
			       uint64_t copy)
{
	words_take(environment, text_format(COPY_VARIABLE "=%" PRIu64, copy));
	words_take(environment, text_format(COPIES_VARIABLE "=%" PRIu64, launch->workers));
	set(environment, POINT_VARIABLE, point_in(launch->test));
	set(environment, GROUP_VARIABLE, launch->name);
	set(environment, THREADS_VARIABLE, launch->in_threads ? "1" : NULL);
	set(environment, APART_VARIABLE, launch->is_apart ? "1" : NULL);
	set(environment, UNIXBENCH_VARIABLE, launch->unixbench);
	set(environment, COMMAND_VARIABLE, launch->command);
	set(environment, PREPARE_VARIABLE, launch->command != NULL ? launch->prepare : NULL);
	set(environment, OPS_VARIABLE, launch->operations);
	set(environment, PEER_VARIABLE, launch->peer);
	if (!launch_is_users(launch))
		set_scratch_folder(environment);
}

struct words launch_environment(const struct launch *launch, uint64_t copy)
{
	static const char *const FIXED[] = {FIXED_ENVIRONMENT, NULL};
	const char *const *given = launch_is_users(launch) ? (const char *const *)environ : FIXED;
	struct words environment = {0};

	for (; *given != NULL; given++)
		if (!text_starts_with(*given, "KINDEX_"))
			words_add(&environment, *given);
	if (launch->beyond_index || launch->in_threads)
		add_copy_variables(&environment, launch, copy);
	return environment;
}
