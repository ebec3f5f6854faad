#include "harness/scratch.h"

#include "base/files.h"
#include "model/loop_protocol.h"

#include <fcntl.h>
#include <string.h>

static _Thread_local struct janitor janitor;

static void hire(struct janitor_order *order)
{
	char cause[CAUSE_BYTES];

	if (!janitor_hire(&janitor, loop_folder(), order, cause))
		loop_fail(cause);
}

static int open_folder(enum janitor_duty duty, const char *name)
{
	struct janitor_order order = {.duty = duty};

	snprintf(order.path, sizeof order.path, "%s/kindex.%s", scratch_folder(), name);
	hire(&order);
	if (order.error != 0)
		loop_skip(text_format(
			"cannot make a folder in %.100s: %s (UB_TMPDIR names another folder)",
			scratch_folder(), strerror(order.error)));
	return must(open(order.path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open");
}

int scratch_own_folder(void)
{
	return open_folder(JANITOR_FRESH_FOLDER, "XXXXXX");
}

int scratch_shared_folder(void)
{
	const char *const group = environment_text(GROUP_VARIABLE);

	return group != NULL ? open_folder(JANITOR_NAMED_FOLDER, group) : scratch_own_folder();
}

int scratch_ipc(enum janitor_duty duty)
{
	struct janitor_order order = {.duty = duty};

	hire(&order);
	if (order.error != 0)
		loop_fail_call(duty == JANITOR_QUEUE       ? "msgget"
			       : duty == JANITOR_SEMAPHORE ? "semget"
							   : "shmget",
			       order.error);
	return order.id;
}

void scratch_remove(void)
{
	janitor_dismiss(&janitor);
}
