/* The client and server that rpc-udp and rpc-tcp drive (see harness/programs.h). They are handed
 * connected sockets, so no port mapper is asked and nothing listens. */
#include "base/io.h"
#include "harness/loopback.h"

#include <errno.h>
#include <rpc/rpc.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The program's number is from the range that RFC 5531 leaves to local use. */
enum { PROGRAM = 0x20006b78, VERSION = 1, INCREMENT = 1, PATIENCE_S = 3600 };

static void answer(struct svc_req *request, SVCXPRT *transport)
{
	u_int counter = 0;

	(void)request;
	if (!svc_getargs(transport, (xdrproc_t)xdr_u_int, (char *)&counter))
		_exit(2);
	counter++;
	if (!svc_sendreply(transport, (xdrproc_t)xdr_u_int, (char *)&counter))
		_exit(2);
}

static _Noreturn void serve(int type, int end)
{
	SVCXPRT *const transport =
		type == SOCK_DGRAM ? svc_dg_create(end, 0, 0) : svc_fd_create(end, 0, 0);

	if (transport != NULL && svc_reg(transport, PROGRAM, VERSION, answer, NULL))
		svc_run();
	_exit(2);
}

static CLIENT *client_on(int type, int end)
{
	static struct sockaddr_in address;
	struct netbuf server = {sizeof address, sizeof address, &address};
	socklen_t size = sizeof address;

	if (getpeername(end, (struct sockaddr *)&address, &size) != 0)
		return NULL;
	return type == SOCK_DGRAM ? clnt_dg_create(end, &server, PROGRAM, VERSION, 0, 0)
				  : clnt_vc_create(end, &server, PROGRAM, VERSION, 0, 0);
}

static int make_calls(CLIENT *client, uint64_t loops)
{
	for (u_int counter = 0; loops > 0; loops--, counter++) {
		u_int received = 0;

		if (clnt_call(client, INCREMENT, (xdrproc_t)xdr_u_int, (char *)&counter,
			      (xdrproc_t)xdr_u_int, (char *)&received,
			      ((struct timeval){.tv_sec = PATIENCE_S})) != RPC_SUCCESS ||
		    received != counter + 1)
			return EPROTO;
	}
	return 0;
}

static void obey(int type, int end)
{
	CLIENT *const client = client_on(type, end);
	int error = client != NULL ? make_calls(client, 1) : EPROTO;
	uint64_t loops = 0;

	while (write_all(STDOUT_FILENO, &error, sizeof error) && error == 0 &&
	       read_all(STDIN_FILENO, &loops, sizeof loops))
		error = make_calls(client, loops);
	if (client != NULL)
		clnt_destroy(client);
}

int main(int count, char **words)
{
	const int type = count == 2 && strcmp(words[1], "udp") == 0 ? SOCK_DGRAM : SOCK_STREAM;
	int sockets[2];
	const pid_t server = loopback_pair(type, sockets) ? fork() : -1;

	if (server < 0)
		return write_all(STDOUT_FILENO, &errno, sizeof errno) ? 1 : 2;
	close(sockets[server == 0 ? 0 : 1]);
	if (server == 0)
		serve(type, sockets[1]);
	signal(SIGPIPE, SIG_IGN);
	obey(type, sockets[0]);
	kill(server, SIGKILL);
	return waitpid(server, NULL, 0) == server ? 0 : 2;
}
