/* Runs the awk programs beside this file over a text, and hands out the run files that they write.
 */
#ifndef KINDEX_IMPORTER_H
#define KINDEX_IMPORTER_H

#include "base/source.h"
#include "model/record/writer.h"
#include "model/run/run.h"

struct importer {
	const char *path;
	const struct baseline *baseline; /* if set, the runs carry it in place of the printed one */
	uint64_t count;                  /* of the reports so far */
	char *reason;                    /* at the end: why there was none */
	struct words passed_over;        /* at the end: warnings that belong to no run */
	struct error *error;
	struct line_reader records;
};

/* A flaw in the text is an error, after which there is no next report. */
struct importer *importer_start(const struct transcript *text, const char *path,
				struct error *error);

/* Holds the next report's records in `file`, unflushed. False after the last. */
bool importer_next(struct importer *importer, struct writer *file);
void importer_free(struct importer *importer);

/* The run of a text that must hold one report, or NULL. */
struct run *import_single(const struct transcript *text, const char *path,
			  struct words *passed_over, struct error *error);

/* Tells a report from a baseline file. */
bool looks_like_report(const struct transcript *text, const char *path, struct error *error);

#endif
