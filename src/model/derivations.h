/* What names say of tests: a program's points, and figures that are derived from other tests. */
#ifndef KINDEX_MODEL_DERIVATIONS_H
#define KINDEX_MODEL_DERIVATIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INDEX_SUITE "index"
#define COMMAND_TEST "command" /* and its suite */
#define OWN_SUITE "own"        /* of FILE.c */
#define LATENCY_SUITE "latency"
#define SHELL_SUITE "shell"
#define COMPILER_SUITE "compiler" /* UnixBench's own programs, with --unixbench */
#define CURVE_PROGRAM "mem-latency"

/* A test is named PROGRAM, PROGRAM.POINT or PEER:NAME. */
size_t program_name_length(const char *test);
const char *point_in(const char *test); /* or NULL */
bool is_of_program(const char *test, const char *program);

enum derivation_method {
	NET_SWITCH,
	USER_TIME,
	SYSTEM_TIME,
	FIRST_LEVEL,
	SECOND_LEVEL,
	LAST_LEVEL
};

struct derivation {
	const char *name;
	const char *label;
	const char *summary;
	const char *inputs[2]; /* programs; the second may be NULL */
	enum derivation_method method;
	uint32_t switches; /* in a loop of the first */
};

extern const struct derivation DERIVATIONS[];
extern const size_t DERIVATION_COUNT;

/* NULL if that name is none. */
const struct derivation *derivation_named(const char *name);
bool derivation_reads(const struct derivation *derivation, const char *test);

/* From the cost of one loop of each input. */
double net_switch_cost(const struct derivation *derivation, double lap, double token);

#endif
