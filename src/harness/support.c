#include "harness/harness.h"

#include "base/io.h"
#include "base/self.h"
#include "harness/loop.h"
#include "model/loop_protocol.h"

#include <stdio.h>
#include <sys/wait.h>

const char *const LOOP_ENVIRONMENT[] = {FIXED_ENVIRONMENT, NULL};

static const char *program;
static bool agent_listens;
static bool on_trial;

void support_begin(const char *invoked_as, bool serving)
{
	program = invoked_as;
	agent_listens = serving;
}

const char *test_name(void)
{
	return LOOP.name != NULL ? LOOP.name : program;
}

const char *test_summary(void)
{
	return LOOP.summary != NULL ? LOOP.summary : "a loop of the user's own";
}

uint32_t test_version(void)
{
	return LOOP_SOURCE_HASH != 0 ? LOOP_SOURCE_HASH : LOOP.version;
}

void set_up_test(void)
{
	if (LOOP.run == NULL)
		loop_fail("its descriptor has no .run");
	on_trial = LOOP.may_be_lacking;
	if (LOOP.set_up != NULL)
		LOOP.set_up();
	if (on_trial)
		LOOP.run(1);
	if (LOOP.rest != NULL)
		LOOP.rest();
	on_trial = false;
}

bool is_shortage(int error)
{
	return error == EMFILE || error == ENFILE || error == ENOMEM || error == EAGAIN;
}

static _Noreturn void end_test(enum reply_status status, const char *cause)
{
	struct reply reply = {.status = status};

	snprintf(reply.cause, sizeof reply.cause, "%s", cause);
	if (agent_listens)
		write_all(STDOUT_FILENO, &reply, sizeof reply);
	else
		fprintf(stderr, "kindex: %s: %s\n", test_name(), cause);
	_exit(2);
}

void loop_fail(const char *cause)
{
	end_test(REPLY_FAILED, cause);
}

void loop_skip(const char *reason)
{
	end_test(REPLY_SKIPPED, reason);
}

void loop_fail_call(const char *call, int error)
{
	char cause[CAUSE_BYTES];

	cause_of_error(cause, call, error);
	end_test(on_trial && !is_shortage(error) ? REPLY_SKIPPED : REPLY_FAILED, cause);
}

void loop_fail_exit(const char *who, int wait_status)
{
	char cause[CAUSE_BYTES];

	cause_of_exit(cause, who, wait_status);
	loop_fail(cause);
}

const char *loop_folder(void)
{
	static char folder[FOLDER_BYTES];

	if (!find_own_folder(program, folder))
		loop_fail("cannot tell which folder this program is in (call it by its path)");
	return folder;
}

void must_reap(pid_t child, const char *who)
{
	int status = 0;

	must(waitpid(child, &status, 0), "wait");
	if (status != 0)
		loop_fail_exit(who, status);
}
