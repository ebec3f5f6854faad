/* fork, then loading an ELF file and its dynamic linker, which maps libc. */
#include "build_settings.h"
#include "harness/programs.h"
#include "suite.h"

#include <string.h>

static const char *const WORDS[] = {"./proc-image", NULL};

static void set_up(void)
{
	if (strcmp(BUILD_LINKAGE, "static") == 0)
		loop_skip("this build is static (see proc-exec-static)");
	require_image(WORDS[0], "its image");
}

static void run(uint64_t loops)
{
	run_program(WORDS, loops);
}

const struct loop LOOP = {
	.name = "proc-exec",
	LMBENCH_SUITE,
	.label = "Process: fork and exec",
	.unit = "us",
	.summary = "fork, exec a dynamically linked program, wait",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 50,
	.set_up = set_up,
	.run = run,
};
