/* Each test over time for each host, ready to be laid out. */
#ifndef KINDEX_JUDGE_HISTORY_HISTORY_H
#define KINDEX_JUDGE_HISTORY_HISTORY_H

#include "base/base.h"
#include "base/words.h"
#include "model/note.h"
#include "model/run/run.h"
#include "stats/steps.h"

/* The little that a history keeps of a run. Texts are on the heap. */
struct digest {
	char *path;
	char *host;     /* with whatever else sets its runs apart from that host's usual ones */
	char *kernel;   /* its release */
	char *build;    /* differs between builds of one release */
	char *label;    /* or NULL */
	char *identity; /* the same for copies of one run */
	bool undated;
	uint64_t time_ms;
	int64_t utc_offset_s;
	struct digest_figure {
		char *test;
		char *unit;
		uint64_t version;
		uint64_t copies;
		double figure;
		double rounding; /* of an imported one, as a share of it */
	} * figures;
	size_t figure_count;
};

/* False if the run has no result. */
bool digest_of(const struct run *run, struct digest *digest, struct error *error);
void digest_free(struct digest *digest);

/* One test at one copy count, in one workload version. */
struct track {
	const struct digest_figure *what;
	size_t count;
	size_t *runs;       /* of the host, in order */
	double *logarithms; /* of the figures */
	double rounding;
	struct levels levels;
};

/* Runs in a row under one build of the kernel. */
struct era {
	size_t first;
	size_t end;
};

struct timeline {
	const struct digest *runs; /* oldest first */
	size_t run_count;
	bool unordered; /* some run has no date, so no step is marked */
	struct era *eras;
	size_t era_count;
	struct track *tracks;
	size_t track_count;
};

struct history {
	struct digest *digests;
	size_t digest_count;
	struct timeline *hosts;
	size_t host_count;
	struct words left_out; /* paths of damaged files */
	struct words errors;   /* of those, and of folders */
	struct words copies;   /* paths of runs that count once */
	struct notes notes;
};

/* From every run file in the folder and below it. */
struct history history_of(const char *folder);
void history_free(struct history *history);

/* Of the step up to a level after the first, in percent. Positive is better. */
double step_percent(const struct track *track, size_t level);

/* The first run at a level. */
size_t step_run(const struct track *track, size_t level);

/* The geometric mean of the track's figures in an era, or NAN. */
double era_figure(const struct track *track, const struct era *era);
size_t era_of(const struct timeline *host, size_t run);

#endif
