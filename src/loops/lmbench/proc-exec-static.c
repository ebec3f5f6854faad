/* fork, then loading an ELF file that needs no dynamic linker. */
#include "harness/programs.h"
#include "suite.h"

static const char *const WORDS[] = {"./proc-exec-static-image", NULL};

static void set_up(void)
{
	require_image(WORDS[0], "a static libc");
}

static void run(uint64_t loops)
{
	run_program(WORDS, loops);
}

const struct loop LOOP = {
	.name = "proc-exec-static",
	LMBENCH_SUITE,
	.label = "Process: fork and exec (static)",
	.unit = "us",
	.summary = "fork, exec a statically linked program, wait",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 50,
	.set_up = set_up,
	.run = run,
};
