/* A socket buffer is allocated, queued, copied and freed, with no context switch. */
#include "harness/paths.h"

#include <sys/socket.h>

enum { MESSAGE_BYTES = 100 };

static _Thread_local int sockets[2];

static void set_up(void)
{
	must(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), "socketpair");
}

static void run(uint64_t loops)
{
	_Alignas(128) char message[MESSAGE_BYTES] = {0};

	while (loops-- > 0) {
		must_move(write(sockets[1], message, sizeof message), sizeof message, "write");
		must_move(read(sockets[0], message, sizeof message), sizeof message, "read");
	}
}

const struct loop LOOP = {
	.name = "unix-stream",
	.suite = "ipc",
	.label = "Unix Socket Write and Read",
	.summary = "write 100 bytes to a socket pair and read them",
	.options = "UNIX",
	.version = 1,
	PATH_TEST(2500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
