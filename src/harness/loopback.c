#include "harness/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

int loopback_socket(int type, struct sockaddr_in *address)
{
	const int bound = socket(AF_INET, type, 0);
	socklen_t size = sizeof *address;

	*address =
		(struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
	return bound >= 0 && bind(bound, (struct sockaddr *)address, size) == 0 &&
			       getsockname(bound, (struct sockaddr *)address, &size) == 0
		       ? bound
		       : -1;
}

static bool connect_to(int from, const struct sockaddr_in *address)
{
	return connect(from, (const struct sockaddr *)address, sizeof *address) == 0;
}

/* Another program may connect first. */
static int accept_from(int listener, const struct sockaddr_in *wanted)
{
	for (;;) {
		struct sockaddr_in peer = {0};
		socklen_t size = sizeof peer;
		const int accepted = accept(listener, (struct sockaddr *)&peer, &size);

		if (accepted < 0 || peer.sin_port == wanted->sin_port)
			return accepted;
		close(accepted);
	}
}

bool loopback_pair(int type, int sockets[2])
{
	struct sockaddr_in addresses[2];

	for (int i = 0; i < 2; i++) {
		sockets[i] = loopback_socket(type, &addresses[i]);
		if (sockets[i] < 0)
			return false;
	}
	if (type == SOCK_DGRAM)
		return connect_to(sockets[0], &addresses[1]) &&
		       connect_to(sockets[1], &addresses[0]);

	const int listener = sockets[1];

	if (listen(listener, SOMAXCONN) != 0 || !connect_to(sockets[0], &addresses[1]))
		return false;
	sockets[1] = accept_from(listener, &addresses[0]);
	return sockets[1] >= 0 && close(listener) == 0;
}
