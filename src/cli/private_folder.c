/* A folder in which programs can be built and run, and which goes when this program does. */
#include "cli/command.h"

#include "base/files.h"
#include "base/janitor.h"
#include "base/self.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct hired {
	struct janitor janitor;
	struct janitor_order order;
} * hired;
static size_t hired_count;

static void dismiss_last(void)
{
	janitor_dismiss(&hired[--hired_count].janitor);
}

/* No file is executable on a file system that is mounted noexec. */
static bool can_run_programs(const char *folder)
{
	char *const path = text_format("%s/trial", folder);
	const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0700);
	const bool can = file >= 0 && close(file) == 0 && access(path, X_OK) == 0;

	unlink(path);
	free(path);
	return can;
}

/* Gives why not, or NULL. */
static const char *make_in(const char *base, const struct job *job)
{
	struct hired fresh = {.order.duty = JANITOR_FRESH_FOLDER};
	char own_folder[FOLDER_BYTES];
	char cause[CAUSE_BYTES];

	if (!find_own_folder(job->invoked_as, own_folder))
		die("cannot tell which folder kindex is in: %s", strerror(errno));
	snprintf(fresh.order.path, sizeof fresh.order.path, "%s/" PRIVATE_FOLDER_PREFIX "XXXXXX",
		 base);
	if (!janitor_hire(&fresh.janitor, own_folder, &fresh.order, cause))
		die("%s", cause);
	if (fresh.order.error != 0 || !can_run_programs(fresh.order.path)) {
		janitor_dismiss(&fresh.janitor);
		return fresh.order.error != 0 ? strerror(fresh.order.error)
					      : "no program can run there";
	}
	atexit(dismiss_last);
	*APPEND(hired, hired_count) = fresh;
	return NULL;
}

char *private_folder(const struct words *bases, const char *variable, const struct job *job)
{
	char *causes = NULL;

	for (size_t i = 0; i < bases->count; i++) {
		const char *const cause = make_in(bases->list[i], job);

		if (cause == NULL) {
			free(causes);
			return text_copy(hired[hired_count - 1].order.path);
		}
		join_take(&causes, "; ", text_format("%s: %s", bases->list[i], cause));
	}
	die("found no folder to build in (%s; %s names another)",
	    causes != NULL ? causes : "none has a usable path", variable);
}
