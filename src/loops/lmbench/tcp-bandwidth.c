/* A second process sends and this one receives: two copies, and TCP over the loopback device. */
#include "harness/loopback.h"
#include "harness/memory.h"
#include "harness/partners.h"
#include "suite.h"

#include <sys/socket.h>

static _Thread_local int sockets[2];

static void set_up(void)
{
	must_or_skip(loopback_pair(SOCK_STREAM, sockets) ? 0 : -1, "TCP on 127.0.0.1");
	partner_stream(sockets[1]);
}

static void run(uint64_t loops)
{
	read_stream(sockets[0], loops);
}

const struct loop LOOP = {
	.name = "tcp-bandwidth",
	LMBENCH_SUITE,
	.label = "Bandwidth: TCP",
	BANDWIDTH(CHUNK_BYTES),
	.summary = "read 64 KiB that a second process sends over TCP",
	.options = "INET",
	.version = 1,
	.slice_ms = 50,
	.counted_loops = 2000,
	THREAD_SAFE,
	.tear_down = partners_end,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
};
