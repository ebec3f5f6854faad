#include "harness/kit/kit.h"

#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "harness/pacer.h"
#include "harness/support.h"
#include "model/loop_protocol.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The harness's main(), which the Makefile builds a second time under this name. */
int harness_main(int count, char **words);

static bool serving;

void loop_skip(const char *reason)
{
	struct reply reply = {.failed = REPLY_SKIPPED};

	if (!serving)
		loop_fail(reason);
	snprintf(reply.cause, sizeof reply.cause, "%s", reason);
	write_all(STDOUT_FILENO, &reply, sizeof reply);
	_exit(2);
}

void loop_skip_call(const char *call, int error)
{
	char reason[CAUSE_BYTES];

	cause_of_error(reason, call, error);
	loop_skip(reason);
}

int must_or_skip(long result, const char *call)
{
	/* A limit that the user can raise is no property of the machine. */
	if (result < 0 && errno != EMFILE && errno != ENFILE && errno != ENOMEM && errno != EAGAIN)
		loop_skip_call(call, errno);
	return must(result, call);
}

static uint64_t number_in(const char *variable, uint64_t usual)
{
	const char *const text = environment_text(variable);
	uint64_t number = 0;

	return text != NULL && parse_whole(text, &number) ? number : usual;
}

uint64_t kit_copy(void)
{
	return number_in(COPY_VARIABLE, 0);
}

uint64_t kit_copies(void)
{
	return greatest(number_in(COPIES_VARIABLE, 1), 1);
}

static void tell_traits(void)
{
	struct reply reply = {0};
	struct order order;

	memcpy(reply.cause, &TRAITS, sizeof TRAITS);
	while (read_all(STDIN_FILENO, &order, sizeof order))
		write_all(STDOUT_FILENO, &reply, sizeof reply);
}

/* For `profile`: a set-up that fills memory would swamp the loops. */
static int run_and_tell_when(const char *program, double seconds)
{
	struct pacer pacer = pacer_for(LOOP.run, LOOP.batch_us);

	signals_normalise();
	support_begin(program, false);
	if (LOOP.set_up != NULL)
		LOOP.set_up();

	const struct tally tally =
		pacer_run_alone(&pacer, 0, (uint64_t)(seconds * (double)NS_PER_SECOND));

	if (LOOP.tear_down != NULL)
		LOOP.tear_down();
	fprintf(stderr,
		"window from_ns=%" PRIu64 " to_ns=%" PRIu64 " version=%" PRIu32 "\nCOUNT|%" PRIu64
		"|1|lps\n",
		pacer.now - tally.ns, pacer.now, LOOP.version, pacer.loops_made);
	return 0;
}

int main(int count, char **words)
{
	double seconds = 0;

	if (count == 2 && environment_text(WINDOW_VARIABLE) != NULL &&
	    parse_real(words[1], &seconds))
		return run_and_tell_when(words[0], seconds);
	if (count == 2 && text_equal(words[1], TRAITS_OPTION)) {
		tell_traits();
		return 0;
	}
	serving = count == 2 && text_equal(words[1], SERVE_OPTION);
	return harness_main(count, words);
}
