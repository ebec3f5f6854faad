/* A port is picked, a handshake is made, and two sockets are made and destroyed. */
#include "harness/loopback.h"
#include "harness/paths.h"

#include <sys/socket.h>

static _Thread_local struct sockaddr_in address;
static _Thread_local int listener;

static void set_up(void)
{
	listener = must(loopback_socket(SOCK_STREAM, &address), "TCP on 127.0.0.1");
	must(listen(listener, SOMAXCONN), "listen");
}

static void run(uint64_t loops)
{
	/* A reset leaves no port in TIME_WAIT. */
	static const struct linger RESET = {.l_onoff = 1};

	while (loops-- > 0) {
		const int client = must(socket(AF_INET, SOCK_STREAM, 0), "socket");

		must(setsockopt(client, SOL_SOCKET, SO_LINGER, &RESET, sizeof RESET), "setsockopt");
		must(connect(client, (const struct sockaddr *)&address, sizeof address), "connect");

		const int server = must(accept(listener, NULL, NULL), "accept");

		must(close(client), "close");
		must(close(server), "close");
	}
}

const struct loop LOOP = {
	.name = "tcp-connect",
	.suite = "ipc",
	.label = "TCP Connection",
	.summary = "connect, accept and close by reset, on loopback",
	.options = "INET",
	.version = 1,
	PATH_TEST(400),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.counted_margin_permille = 40,
	.run = run,
};
