/* A path walk of one cached step, and an open file that is made and freed. */
#include "call.h"
#include "harness/file.h"

#include <fcntl.h>

static const char *path;

static void set_up(void)
{
	path = file_at_hand();
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(close(must(open(path, O_RDONLY), "open")), "close");
}

const struct loop LOOP = {
	.name = "open",
	.label = "Call open and close",
	.summary = "open and close a file in the current folder",
	.version = 1,
	COUNTED_CALL(10000),
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
};
