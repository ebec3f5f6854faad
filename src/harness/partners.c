#include "harness/partners.h"

#include "base/io.h"
#include "base/platform/platform.h"
#include "harness/memory.h"

#include <signal.h>
#include <sys/wait.h>

enum { MOST_PARTNERS = 40 };

static _Thread_local struct partner {
	pid_t process; /* 0 for a thread */
	struct ends ends;
} partners[MOST_PARTNERS];
static _Thread_local size_t partner_count;
static _Thread_local _Alignas(4096) unsigned char chunk[CHUNK_BYTES];

static struct partner *next_partner(void)
{
	if (partner_count == MOST_PARTNERS)
		loop_fail("too many partners");
	return &partners[partner_count];
}

void partner_start(void *(*body)(void *), void *context)
{
	struct partner *const partner = next_partner();

	partner_count++;
	if (loop_in_threads()) {
		loop_start_thread(body, context);
		return;
	}
	partner->process = must(fork(), "fork");
	if (partner->process == 0) {
		platform_die_with_parent();
		body(context);
		_exit(0);
	}
}

/* The ends become the partner's, so that the death of either process ends the other's input. */
static void start_at(void *(*body)(void *), struct ends ends)
{
	struct partner *const partner = next_partner();

	partner->ends = ends;
	partner_start(body, &partner->ends);
	if (partner->process == 0)
		return;
	must(close(ends.input), "close");
	if (ends.output != ends.input)
		must(close(ends.output), "close");
}

void *relay_tokens(void *context)
{
	const struct ends ends = *(const struct ends *)context;
	uint64_t token = 0;

	for (;;) {
		must_move(read(ends.input, &token, sizeof token), sizeof token, "read");
		must_move(write(ends.output, &token, sizeof token), sizeof token, "write");
	}
	return NULL;
}

void partner_relay(struct ends ends)
{
	start_at(relay_tokens, ends);
}

static void *stream(void *context)
{
	const struct ends ends = *(const struct ends *)context;

	for (size_t i = 0; i < sizeof chunk; i++)
		chunk[i] = (unsigned char)i;
	while (write_all(ends.output, chunk, sizeof chunk))
		continue;
	loop_fail_call("write", errno);
}

void partner_stream(int output)
{
	start_at(stream, (struct ends){output, output});
}

struct ends ring_of(size_t size)
{
	int first[2];

	must(pipe(first), "pipe");

	struct ends own = {first[0], first[1]};

	for (size_t member = 1; member < size; member++) {
		int next[2];

		must(pipe(next), "pipe");
		partner_relay((struct ends){own.input, next[1]});
		own.input = next[0];
	}
	return own;
}

void pass_token(struct ends ends, uint64_t loops)
{
	static _Thread_local uint64_t counter;

	for (; loops > 0; loops--, counter++) {
		uint64_t received = 0;

		must_move(write(ends.output, &counter, sizeof counter), sizeof counter, "write");
		must_move(read(ends.input, &received, sizeof received), sizeof received, "read");
		if (received != counter)
			loop_fail("the counter came back changed");
	}
}

void read_stream(int input, uint64_t loops)
{
	while (loops-- > 0)
		if (!read_all(input, chunk, sizeof chunk))
			loop_fail_call("read", errno != 0 ? errno : EPIPE);
}

/* The last of a ring first: the others would see their input end, and report it. */
void partners_end(void)
{
	while (partner_count > 0 && !loop_in_threads()) {
		const pid_t partner = partners[--partner_count].process;

		must(kill(partner, SIGKILL), "kill");
		must(waitpid(partner, NULL, 0), "wait");
	}
}

void partners_take_turns(void)
{
	if (loop_is_apart() && !platform_forgo_preemption())
		loop_skip_call("SCHED_FIFO, which makes its count exact", errno);
}

void pin_to(uint64_t position)
{
	if (!loop_is_apart() && !platform_pin(position))
		loop_skip_call("cannot pin a process to a CPU", errno);
}
