/* What only some tests need in their set-up. It is a file of its own so that the others do not link
 * it. */
#include "harness/loop.h"

#include "base/cause.h"
#include "base/files.h"
#include "base/number.h"
#include "model/loop_protocol.h"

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

uint64_t loop_copy(void)
{
	return number_in(COPY_VARIABLE, 0);
}

uint64_t loop_copies(void)
{
	return greatest(number_in(COPIES_VARIABLE, 1), 1);
}
