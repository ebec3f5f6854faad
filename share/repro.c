/* A test to start from. Copy it, make one loop reach your code, and name the copy as a test. */
#include "loop.h"

#include <fcntl.h>

static _Thread_local int file;

static void set_up(void)
{
	file = must(open("/dev/zero", O_RDONLY), "/dev/zero");
}

/* Check each call, since one that fails is fast. */
static void run(uint64_t loops)
{
	char block[64];

	while (loops-- > 0)
		must_move(read(file, block, sizeof block), sizeof block, "read");
}

const struct loop LOOP = {.set_up = set_up, .run = run, .one_process = true, THREAD_SAFE};
