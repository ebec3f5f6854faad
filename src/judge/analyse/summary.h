/* The figures of one test at one copy count. */
#ifndef KINDEX_JUDGE_ANALYSE_SUMMARY_H
#define KINDEX_JUDGE_ANALYSE_SUMMARY_H

#include "model/run/run.h"

/* With no sample, or after a failure, every figure is NAN. */
struct summary {
	size_t samples;
	double rate;    /* the geometric mean of the samples' speeds */
	double seconds; /* in a sample, on average */
	double loop_ns; /* as one copy sees it */
	double user_ns; /* for one loop, in all of its processes */
	double system_ns;
	double spread; /* the standard deviation of the logarithms of the rates, in percent */
};

struct summary summarise(const struct series *series, uint64_t copies);

/* The share of slices in which the test's two processes were on one CPU, or NAN. */
double together_share(const struct series *series);

/* A counted guest's clock runs on while it idles, so waiting passes for instructions. */
void note_waiting_in_counts(struct notes *notes, const struct run *run);

/* What a counted run lacks, and why. */
void note_on_counting(struct notes *notes, const struct run *run);

/* NAN where the system does not tell. */
double steal_percent(const struct section *section);

/* Up to this much of others_share is within the error of tick accounting. */
#define OTHERS_TOLERANCE 0.01

/* The share of the allowed CPUs' time that went to other processes; 0 where that is not known. */
double neighbours_share(const struct run *run, const struct section *section);

/* The same, with what the hypervisor took. */
double others_share(const struct run *run, const struct section *section);

/* Names the tests whose files lie on the file system that this fact tells. There may be none. */
struct note listing_of_files(const struct run *run, const char *fact);

/* The run's longest stretch with interrupts off. Its figure is 0 if none is known. */
struct note irqs_off_in(const struct run *run, const char *side);

/* Of latency: the geometric mean over the samples, and the longest event. Otherwise NAN. */
double percentile_ns(const struct series *series, enum metric metric);
double longest_ns(const struct series *series);

#endif
