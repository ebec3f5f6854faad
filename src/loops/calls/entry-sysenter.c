/* getpid from a 32-bit process through the vDSO, which enters by sysenter on Intel and by
 * syscall on AMD. That process is entry-sysenter.optional.c. */
#include "base/platform/entry.h"
#include "call.h"
#include "harness/programs.h"

#define IMAGE "./entry-sysenter-image"

static void set_up(void)
{
	if (!HAS_INT80)
		loop_skip("it needs Linux on x86");
	require_image(IMAGE, "a compiler and linker for 32-bit x86 (-m32)");
	image_start((const char *const[]){IMAGE, NULL});
}

const struct loop LOOP = {
	.name = "entry-sysenter",
	CALLS_SUITE,
	.label = "Entry by the 32-bit vDSO",
	.summary = "getpid through the 32-bit vDSO",
	.options = "IA32_EMULATION",
	.version = 1,
	.slice_ms = 40,
	.batch_us = IMAGE_BATCH_US,
	.counted_loops = 10000,
	.run = image_run,
	.tear_down = image_end,
	.set_up = set_up,
};
