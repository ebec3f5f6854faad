/* A fault that the area forbids, a forced signal and its frame, with no sigreturn. */
#include "harness/pages.h"
#include "harness/paths.h"

#include <setjmp.h>
#include <signal.h>

static _Thread_local volatile unsigned char *page;
static _Thread_local sigjmp_buf escape;

static void leave(int number, siginfo_t *fault, void *context)
{
	(void)context;
	if (fault->si_addr == page)
		siglongjmp(escape, 1);
	signal(number, SIG_DFL);
}

static void set_up(void)
{
	/* With nothing blocked, the jump has no mask to restore. */
	const struct sigaction action = {.sa_sigaction = leave,
					 .sa_flags = SA_SIGINFO | SA_NODEFER};

	page = must_map(enter_anonymous_map(page_bytes(), PROT_READ, MAP_PRIVATE));
	must(sigaction(SIGSEGV, &action, NULL), "sigaction");
}

static void fault_once(void)
{
	if (sigsetjmp(escape, 0) != 0)
		return;
	*page = 1;
	loop_fail("a read-only page took a write");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		fault_once();
}

const struct loop LOOP = {
	.name = "signal-segv",
	.suite = "ipc",
	.label = "Protection Fault",
	.summary = "write to a read-only page, and leave the handler by a jump",
	.version = 1,
	PATH_TEST(4000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
