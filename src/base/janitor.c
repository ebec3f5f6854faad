#include "base/janitor.h"

#include "base/child.h"
#include "base/io.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static void leave_session(void)
{
	setsid();
}

bool janitor_hire(struct janitor *janitor, const char *programs, struct janitor_order *order,
		  char cause[CAUSE_BYTES])
{
	int orders[2];
	int answers[2];

	if (!open_pipe(orders) || !open_pipe(answers)) {
		cause_of_error(cause, "pipe", errno);
		return false;
	}

	char *const program = text_format("%s/" JANITOR_PROGRAM, programs);
	const pid_t process =
		child_start(&(struct child_plan){.words = (const char *const[]){program, NULL},
						 .input = orders[0],
						 .output = answers[1],
						 .prepare = leave_session},
			    cause);

	free(program);
	close(orders[0]);
	close(answers[1]);
	*janitor = (struct janitor){orders[1], answers[0]};
	if (process < 0)
		return false;
	if (write_all(janitor->orders, order, sizeof *order) &&
	    read_all(janitor->answers, order, sizeof *order))
		return true;
	cause_of_exit(cause, JANITOR_PROGRAM, child_wait(process));
	return false;
}

/* It is not reaped here, since its CPU time would then count as the test's. */
void janitor_dismiss(struct janitor *janitor)
{
	char nothing = 0;

	close_once(&janitor->orders);
	read_all(janitor->answers, &nothing, sizeof nothing);
	close_once(&janitor->answers);
}
