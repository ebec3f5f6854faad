/* The records of a run, from a plain run file or from among the other lines of a console log. */
#ifndef KINDEX_MODEL_RUN_STREAM_H
#define KINDEX_MODEL_RUN_STREAM_H

#include "base/transcript.h"
#include "model/record/record.h"

struct run_stream {
	struct source *source;
	struct transcript *preamble; /* if not NULL, it gets the lines before the first record */
	bool framed;
	uint64_t records;
};

/* False at the end of the input. A last line that was cut short counts as the end. */
bool run_stream_next(struct run_stream *stream, struct record *record);

#endif
