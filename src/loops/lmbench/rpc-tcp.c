/* The path of tcp-latency, with Sun RPC's encoding and polling on top. Both processes are
 * rpc.optional.c. */
#include "harness/programs.h"
#include "suite.h"

static void set_up(void)
{
	require_image("./rpc-image", "libtirpc (install libtirpc-dev, then make clean)");
	image_start((const char *const[]){"./rpc-image", "tcp", NULL});
}

const struct loop LOOP = {
	.name = "rpc-tcp",
	LMBENCH_SUITE,
	.label = "Latency: RPC over TCP",
	.unit = "us",
	.summary = "a Sun RPC call to a second process over TCP",
	.options = "INET",
	.version = 1,
	.slice_ms = 50,
	.counted_loops = 2000,
	.batch_us = IMAGE_BATCH_US,
	.run = image_run,
	.tear_down = image_end,
	.wakes_other_cpu = true,
	.set_up = set_up,
};
