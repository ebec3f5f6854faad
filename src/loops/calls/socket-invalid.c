/* Entry, a range check on the address family, and exit. */
#include "call.h"

#include <sys/socket.h>

static inline void attempt(void (*end)(const char *))
{
	must_refuse(socket(-1, SOCK_STREAM, 0), EAFNOSUPPORT, "socket", end);
}

static void set_up(void)
{
	attempt(loop_skip);
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		attempt(loop_fail);
}

const struct loop LOOP = {
	.name = "socket-invalid",
	.label = "Failing socket of no family",
	.summary = "socket of family -1, which gives EAFNOSUPPORT",
	.options = "NET",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
