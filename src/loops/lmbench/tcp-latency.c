/* Each way is a segment through TCP, IP and the loopback device, and a wake-up. */
#include "harness/loopback.h"
#include "harness/partners.h"
#include "suite.h"

#include <sys/socket.h>

static _Thread_local int sockets[2];

static void set_up(void)
{
	must_or_skip(loopback_pair(SOCK_STREAM, sockets) ? 0 : -1, "TCP on 127.0.0.1");
	partner_relay((struct ends){sockets[1], sockets[1]});
}

static void run(uint64_t loops)
{
	pass_token((struct ends){sockets[0], sockets[0]}, loops);
}

const struct loop LOOP = {
	.name = "tcp-latency",
	LMBENCH_SUITE,
	.label = "Latency: TCP",
	.unit = "us",
	.summary = "pass a token to a second process and back over TCP",
	.options = "INET",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 400,
	THREAD_SAFE,
	.tear_down = partners_end,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
};
