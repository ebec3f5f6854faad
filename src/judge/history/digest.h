/* The little that a history needs of a run. */
#ifndef KINDEX_JUDGE_HISTORY_DIGEST_H
#define KINDEX_JUDGE_HISTORY_DIGEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Texts are on the heap. */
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

/* False, after saying why, if the file is damaged. */
bool digest_read(const char *path, struct digest *digest);
void digest_free(struct digest *digest);

#endif
