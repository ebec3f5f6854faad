/* A descriptor lookup, the VFS's checks, and one byte cleared in user memory. */
#include "call.h"

#include <fcntl.h>

static _Thread_local int zero_device;

static void set_up(void)
{
	zero_device = must_or_skip(open("/dev/zero", O_RDONLY), "/dev/zero");
}

static void run(uint64_t loops)
{
	char byte = 0;

	while (loops-- > 0)
		must_move(read(zero_device, &byte, 1), 1, "read");
}

const struct loop LOOP = {
	.name = "read-zero",
	.label = "Call read from /dev/zero",
	.summary = "read one byte from /dev/zero",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
