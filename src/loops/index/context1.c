/* A counter goes to a second process and back over two pipes: two wake-ups and, where both
 * processes share a CPU, two context switches. */
#include "loop.h"

struct pipes {
	int outward[2];
	int homeward[2];
};

static _Thread_local struct pipes pipes;
static _Thread_local uint64_t counter;
static pid_t partner;

static void *echo(void *context)
{
	const struct pipes own = *(const struct pipes *)context;

	for (;; counter++) {
		uint64_t received = 0;
		const ssize_t moved = read(own.outward[0], &received, sizeof received);

		if (moved == 0)
			return NULL;
		must_move(moved, sizeof received, "read");
		if (received != counter)
			loop_fail("the counter arrived changed");
		must_move(write(own.homeward[1], &counter, sizeof counter), sizeof counter,
			  "write");
	}
}

static void set_up(void)
{
	must(pipe(pipes.outward), "pipe");
	must(pipe(pipes.homeward), "pipe");
	if (loop_in_threads()) {
		loop_start_thread(echo, &pipes);
		return;
	}
	partner = must(fork(), "fork");
	must(close(pipes.outward[partner == 0 ? 1 : 0]), "close");
	must(close(pipes.homeward[partner == 0 ? 0 : 1]), "close");
	if (partner == 0) {
		echo(&pipes);
		_exit(0);
	}
}

static void run(uint64_t loops)
{
	for (; loops > 0; loops--, counter++) {
		uint64_t received = 0;

		must_move(write(pipes.outward[1], &counter, sizeof counter), sizeof counter,
			  "write to the second process");
		must_move(read(pipes.homeward[0], &received, sizeof received), sizeof received,
			  "read from the second process");
		if (received != counter)
			loop_fail("the counter came back changed");
	}
}

static void tear_down(void)
{
	must(close(pipes.outward[1]), "close");
	if (partner != 0)
		must_reap(partner, "the second process");
}

const struct loop LOOP = {
	.name = "context1",
	.suite = "index",
	.label = "Pipe-based Context Switching",
	.unit = "lps",
	.summary = "pass a counter to a second process and back over two pipes",
	.version = 1,
	.slice_ms = 25,
	.counted_loops = 1500,
	.counted_margin_permille = 5,
	THREAD_SAFE,
	.wakes_other_cpu = true,
	.set_up = set_up,
	.run = run,
	.tear_down = tear_down,
};
