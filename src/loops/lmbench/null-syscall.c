/* The null call of lmbench 1.0. That of lmbench 3 is the test getppid. */
#include "loops/calls/write_null.h"
#include "suite.h"

const struct loop LOOP = {
	.name = "null-syscall",
	LMBENCH_SUITE,
	.label = "Null System Call",
	.unit = "us",
	.summary = "write one byte to /dev/null",
	.version = 1,
	.slice_ms = 10,
	.counted_loops = 10000,
	.one_process = true,
	THREAD_SAFE,
	.set_up = open_null,
	.run = write_null,
};
