/* getpid by the syscall instruction, with no libc: entry_SYSCALL_64. */
#include "base/platform/entry.h"
#include "call.h"

static void set_up(void)
{
	if (!HAS_SYSCALL_INSTRUCTION)
		loop_skip("it needs Linux on x86-64");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_by_syscall(), "getpid");
}

const struct loop LOOP = {
	.name = "entry-syscall",
	.label = "Entry by syscall",
	.summary = "getpid by the syscall instruction",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
