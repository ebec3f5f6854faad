/* What the tests of single calls have in common. */
#ifndef KINDEX_CALL_H
#define KINDEX_CALL_H

#include "loop.h"

#include <stdio.h>
#include <string.h>

#define CALLS_SUITE .suite = "calls", .unit = "ns", .sample_ms = 80
#define ONE_CALL COUNTED_CALL(10000)
/* `loops` is for --count. */
#define COUNTED_CALL(loops)                                                                        \
	CALLS_SUITE, .slice_ms = 10, .counted_loops = (loops), .one_process = true

/* For a call that is meant to fail at once. Any other outcome took another path. */
static inline void must_refuse(long result, int expected, const char *call,
			       void (*end)(const char *))
{
	char cause[200];

	if (result < 0 && errno == expected)
		return;

	const int given = snprintf(cause, sizeof cause, "%s gave \"%s\"", call,
				   result < 0 ? strerror(errno) : "success");

	snprintf(cause + given, sizeof cause - (size_t)given, " in place of \"%s\"",
		 strerror(expected));
	end(cause);
}

#endif
