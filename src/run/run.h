/* A run file in memory. Slices are checked against their samples while it is read, and not kept. */
#ifndef KINDEX_RUN_H
#define KINDEX_RUN_H

#include "base/source.h"
#include "baseline/baseline.h"

struct fact {
	char *name;
	char *text;    /* NULL when not known */
	double number; /* NAN unless the fact is a number */
};

struct test {
	char *name;
	char *label;
	char *unit;
	uint64_t version; /* 0 if its program never ran */
};

struct sample {
	double loops;
	uint64_t ns;
	uint64_t all_loops; /* the CPU times cover these, untimed ones included */
	uint64_t user_ns;
	uint64_t system_ns;
};

/* One test at one copy count. */
struct series {
	struct sample *samples;
	size_t sample_count;
	char *failure;
	bool stretched;
};

struct state {
	uint64_t at_ns;
	uint64_t time_ms;
	double load;
	double steal_ticks;
	double total_ticks;
};

/* One copy count. */
struct section {
	uint64_t copies;
	struct series *series; /* one for each test of the run */
	bool has_state;
	struct state first;
	struct state last;
	uint64_t suspensions;
};

struct run {
	char *path;
	char *kindex;
	char *label;
	char *zone;
	int64_t utc_offset_s;
	uint64_t seed;
	uint64_t samples;
	uint64_t sample_ns;
	uint64_t slice_ns;
	struct fact *facts;
	size_t fact_count;
	struct test *tests;
	size_t test_count;
	struct section *sections;
	size_t section_count;
	struct baseline *baseline; /* only if the run was given one */
	char *incomplete;          /* why, or NULL */
};

/* Reads a run file, or a console log with one in it. Damage ends the program with file and line. */
struct run *run_read(const char *path);
struct run *run_read_source(struct source *source);

/* Whether a file with this first line is a run file. */
bool run_begins_with(const char *line);

void run_free(struct run *run);

/* NULL or NAN when the fact is not known. */
const char *run_fact(const struct run *run, const char *name);
double run_number(const struct run *run, const char *name);

bool run_has_failure(const struct run *run);

/* The label, or else the file's name. */
const char *run_title(const struct run *run);

#endif
