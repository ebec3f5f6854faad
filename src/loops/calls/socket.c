/* A Unix stream socket is made and freed, with its inode and its file. */
#include "call.h"

#include <sys/socket.h>

static void set_up(void)
{
	must(close(must_or_skip(socket(AF_UNIX, SOCK_STREAM, 0), "socket")), "close");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(close(must(socket(AF_UNIX, SOCK_STREAM, 0), "socket")), "close");
}

const struct loop LOOP = {
	.name = "socket",
	.label = "Call socket and close",
	.summary = "make and close a Unix stream socket",
	.options = "UNIX",
	.version = 1,
	COUNTED_CALL(5000),
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
};
