#include "harness/partners.h"

#include "base/io.h"
#include "base/platform/platform.h"
#include "harness/memory.h"

#include <signal.h>
#include <sys/wait.h>

enum { MOST_PARTNERS = 8 };

static pid_t partners[MOST_PARTNERS];
static size_t partner_count;
static _Alignas(4096) unsigned char chunk[CHUNK_BYTES];

static bool become_partner(void)
{
	if (partner_count == MOST_PARTNERS)
		loop_fail("too many partners");

	const pid_t child = must(fork(), "fork");

	if (child == 0)
		platform_die_with_parent();
	partners[partner_count++] = child;
	return child == 0;
}

/* So that the death of either process is the end of the other's input. */
static void close_ends(struct ends ends)
{
	must(close(ends.input), "close");
	if (ends.output != ends.input)
		must(close(ends.output), "close");
}

void partner_relay(struct ends ends)
{
	uint64_t token = 0;

	if (!become_partner()) {
		close_ends(ends);
		return;
	}
	for (;;) {
		must_move(read(ends.input, &token, sizeof token), sizeof token, "read");
		must_move(write(ends.output, &token, sizeof token), sizeof token, "write");
	}
}

void partner_stream(int output)
{
	if (!become_partner()) {
		must(close(output), "close");
		return;
	}
	for (size_t i = 0; i < sizeof chunk; i++)
		chunk[i] = (unsigned char)i;
	while (write_all(output, chunk, sizeof chunk))
		continue;
	loop_fail_call("write", errno);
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
	static uint64_t counter;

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
	while (partner_count > 0) {
		const pid_t partner = partners[--partner_count];

		must(kill(partner, SIGKILL), "kill");
		must(waitpid(partner, NULL, 0), "wait");
	}
}

void pin_to(uint64_t position)
{
	if (!platform_pin(position))
		loop_skip_call("cannot pin a process to a CPU", errno);
}
