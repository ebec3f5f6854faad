/* What the user asked to have measured. */
#ifndef KINDEX_MODEL_SETTINGS_H
#define KINDEX_MODEL_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct copy_count {
	uint64_t number;
	bool per_cpu;  /* `2x` */
	bool doubling; /* `sweep`: the powers of two below it come first */
};

/* What each run of one experiment says of it, where the sides take turns by rebooting. */
struct boot_plan {
	uint64_t id;         /* 0 outside such an experiment */
	uint64_t first_look; /* the boots a side at which it may first stop; 0 if they are fixed */
	double margin_percent; /* NAN unless it was given */
	bool same_kernel; /* the user means the sides to be one build with the same arguments */
};

struct settings {
	const char **names; /* tests and suites */
	size_t name_count;
	struct copy_count *copy_counts; /* none: one copy, then one for each CPU */
	size_t copy_count_count;
	uint64_t samples; /* 0 in this and the next: each suite's own */
	uint64_t sample_ns;
	uint64_t slice_ns; /* 0: each test's own */
	uint64_t timeout_ns;
	uint64_t boot_timeout_ns; /* 0 unless it was given */
	uint64_t settle_ns;       /* after a reboot, if `has_settle`; otherwise until it is idle */
	struct boot_plan boot_plan;
	const char *command;
	const char *operations; /* the pattern of --ops */
	const char *prepare;    /* for the command, or else for every test */
	const char **carried;   /* the paths of --with */
	size_t carried_count;
	const char **modules; /* the files of --module */
	size_t module_count;
	char *unixbench; /* the folder of its programs, from the root; or NULL */
	uint64_t seed;
	const char *label;
	bool names_are_repeated; /* from an old run, and not the user's own */
	bool paired;             /* in short slices, with another side */
	bool has_timeout;        /* --timeout was given, and so holds for a command too */
	bool has_settle;
	bool command_in_copies;
	bool threads;
	bool quiet;
};

/* For a boot that shows progress. */
static inline uint64_t boot_timeout_ns(const struct settings *settings)
{
	return settings->boot_timeout_ns > 0 ? settings->boot_timeout_ns : UINT64_C(600000000000);
}

#endif
