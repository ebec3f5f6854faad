#include "model/derivations.h"

#include "base/base.h"
#include "base/text.h"
#include "model/run/kind.h"

#include <string.h>

const struct derivation DERIVATIONS[] = {
	{"ctx2",
	 "Context Switch, 2 Processes",
	 "half of pipe-latency, less ring1",
	 {"pipe-latency", "ring1"},
	 NET_SWITCH,
	 2},
	{"ctx8",
	 "Context Switch, 8 Processes",
	 "an eighth of ring8, less ring1",
	 {"ring8", "ring1"},
	 NET_SWITCH,
	 8},
	{"mem-l1",
	 "Memory Latency: L1",
	 "the first level of mem-latency's curve",
	 {CURVE_PROGRAM},
	 FIRST_LEVEL,
	 0},
	{"mem-l2", "Memory Latency: L2", "its second level", {CURVE_PROGRAM}, SECOND_LEVEL, 0},
	{"mem-main",
	 "Memory Latency: Main Memory",
	 "its last point",
	 {CURVE_PROGRAM},
	 LAST_LEVEL,
	 0},
	{"command-user",
	 "Command: User Time",
	 "the user time of one run of --command",
	 {COMMAND_TEST},
	 USER_TIME,
	 0},
	{"command-sys", "Command: System Time", "its system time", {COMMAND_TEST}, SYSTEM_TIME, 0},
};

const size_t DERIVATION_COUNT = COUNT_OF(DERIVATIONS);

size_t program_name_length(const char *test)
{
	return strcspn(test, ".:" MODE_SEPARATOR);
}

const char *point_in(const char *test)
{
	const char *const dot = strpbrk(test, ".:");

	return dot != NULL ? dot + 1 : NULL;
}

bool is_of_program(const char *test, const char *program)
{
	return program != NULL && program_name_length(test) == strlen(program) &&
	       text_starts_with(test, program);
}

const struct derivation *derivation_named(const char *name)
{
	for (size_t i = 0; i < DERIVATION_COUNT; i++)
		if (text_equal(DERIVATIONS[i].name, name))
			return &DERIVATIONS[i];
	return NULL;
}

bool derivation_reads(const struct derivation *derivation, const char *test)
{
	return is_of_program(test, derivation->inputs[0]) ||
	       is_of_program(test, derivation->inputs[1]);
}

double net_switch_cost(const struct derivation *derivation, double lap, double token)
{
	return lap / derivation->switches - token;
}
