/* Cached pages are attached to socket buffers, and copied once, by the reader. */
#include "base/platform/linux_calls.h"
#include "harness/file.h"
#include "harness/memory.h"
#include "harness/partners.h"
#include "harness/paths.h"

#include <sys/socket.h>

static _Thread_local int file;
static _Thread_local int sockets[2];

static void set_up(void)
{
	file = file_of_size(CHUNK_BYTES, CHUNK_BYTES);
	must(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), "socketpair");
	/* It has no other reader, and so must take all at once. */
	must(setsockopt(sockets[1], SOL_SOCKET, SO_SNDBUF, &(int){2 * CHUNK_BYTES}, sizeof(int)),
	     "setsockopt");
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must_move(LINUX_FUNCTION(sendfile, sockets[1], file, &(off_t){0}, CHUNK_BYTES),
			  CHUNK_BYTES, "sendfile");
		read_stream(sockets[0], 1);
	}
}

const struct loop LOOP = {
	.name = "sendfile",
	.suite = "vfs",
	.label = "Send a File",
	.summary = "send 64 KiB of a cached file to a Unix socket, and read it",
	.options = "UNIX",
	.uses_files = true,
	.version = 1,
	PATH_TEST(500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
