/* SCM_RIGHTS: a file is counted as in flight, and installed in the table again. */
#include "harness/paths.h"

#include <string.h>
#include <sys/socket.h>

static _Thread_local int sockets[2];
static _Thread_local int passed[2];

static void set_up(void)
{
	must(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), "socketpair");
	must(pipe(passed), "pipe");
}

static void run(uint64_t loops)
{
	int received = -1;
	char byte = 0;
	_Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof received)] = {0};
	struct cmsghdr *const header = (void *)control;
	struct msghdr message = {.msg_iov = &(struct iovec){&byte, sizeof byte},
				 .msg_iovlen = 1,
				 .msg_control = control};

	while (loops-- > 0) {
		*header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof received),
					   .cmsg_level = SOL_SOCKET,
					   .cmsg_type = SCM_RIGHTS};
		memcpy(CMSG_DATA(header), &passed[0], sizeof passed[0]);
		message.msg_controllen = sizeof control;
		must_move(sendmsg(sockets[1], &message, 0), sizeof byte, "sendmsg");
		must_move(recvmsg(sockets[0], &message, 0), sizeof byte, "recvmsg");
		if (message.msg_controllen < CMSG_LEN(sizeof received))
			loop_fail("the descriptor did not arrive");
		memcpy(&received, CMSG_DATA(header), sizeof received);
		must(close(received), "close");
	}
}

const struct loop LOOP = {
	.name = "unix-fd",
	.suite = "ipc",
	.label = "Pass a Descriptor",
	.summary = "pass a descriptor over a socket pair, and close it",
	.options = "UNIX",
	.version = 1,
	PATH_TEST(1500),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
};
