/* getpid by a software interrupt, as 32-bit programs once made every call. */
#include "base/platform/entry.h"
#include "base/platform/platform.h"
#include "call.h"

static void attempt(void)
{
	enter_by_int80();
}

static void set_up(void)
{
	if (!HAS_INT80)
		loop_skip("it needs Linux on x86");
	if (!platform_survives(attempt))
		loop_skip("the kernel takes no 32-bit calls (it needs CONFIG_IA32_EMULATION)");
	must_or_skip(enter_by_int80(), "getpid");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(enter_by_int80(), "getpid");
}

const struct loop LOOP = {
	.name = "entry-int80",
	.label = "Entry by int 0x80",
	.summary = "getpid by int 0x80",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
