/* What the parts of the run file's reader share. */
#ifndef KINDEX_MODEL_RUN_READER_H
#define KINDEX_MODEL_RUN_READER_H

#include "model/derivations.h"
#include "model/run/run.h"

#define LATEST_TIME_MS UINT64_C(250000000000000) /* before the year 10000 */

/* The records of a run, from a plain run file or from among the other lines of a console log. */
struct run_stream {
	struct source *source;
	struct transcript *preamble; /* if not NULL, it gets the lines before the first record */
	bool framed;
	uint64_t records;
};

/* False at the end of the input. A last line that was cut short counts as the end. */
bool run_stream_next(struct run_stream *stream, struct record *record);

/* Of the sample under way. */
struct slice_totals {
	uint64_t count;
	uint64_t ns;
	double loops;
	double costs[METRICS];
	struct probed_time probed;
	size_t chunk_count; /* the series holds these too, past its own count */
};

struct run_reader {
	struct run_stream stream;
	struct run *run;
	struct slice_totals *open_samples; /* one for each test */
	struct probe_reading {
		double wide_ns;
		double contention;
	} * best_probes; /* of the section's slices, in a file of an older kindex */
	size_t best_probe_count;
	struct call_tree tree; /* until its closing record names the test */
	struct call_reader calls;
	uint64_t format;
	bool ended;
};

/* Each table of these ends with an empty entry. */
struct record_kind {
	const char *type;
	void (*take)(struct run_reader *reader, struct record *record);
	/* In its place, for a record that must name a test. */
	void (*take_for)(struct run_reader *reader, struct record *record, struct series *series);
};

extern const struct record_kind HEAD_RECORDS[];
extern const struct record_kind SECTION_RECORDS[];
extern const struct record_kind BOUNDARY_RECORDS[]; /* may follow the head or a section */

/* The same three, for an imported report. */
extern const struct record_kind IMPORTED_HEAD_RECORDS[];
extern const struct record_kind IMPORTED_SECTION_RECORDS[];
extern const struct record_kind IMPORTED_BOUNDARY_RECORDS[];

/* Records that both kinds of file have. */
void reader_take_fact(struct run_reader *reader, struct record *record);
void reader_take_baseline(struct run_reader *reader, struct record *record);
void reader_take_reference(struct run_reader *reader, struct record *record);
void reader_take_section(struct run_reader *reader, struct record *record);
void reader_take_end(struct run_reader *reader, struct record *record);

/* read_probes.c. Takes what the probes saw in the series' newest slice. */
void reader_take_probes(struct run_reader *reader, struct record *record, struct series *series,
			struct slice_totals *totals);

/* read_latencies.c. The second gives a sample its percentiles. */
void reader_take_latencies(struct run_reader *reader, struct record *record, struct series *series);
void reader_close_latencies(const struct run_reader *reader, struct series *series,
			    struct sample *sample);

/* read_counts.c. Takes what the plugin counted in a slice. */
void reader_take_count(struct record *record, struct series *series, double costs[METRICS]);
void reader_take_call(struct run_reader *reader, struct record *record);
void reader_take_shared(struct run_reader *reader, struct record *record);
void reader_take_code(struct run_reader *reader, struct record *record);
void reader_take_tree(struct run_reader *reader, struct record *record, struct series *series);
void reader_drop_calls(struct run_reader *reader);

/* The lines and locks that wait for their tree's closing record. */
static inline size_t reader_open_shared(const struct run_reader *reader)
{
	return reader->tree.shared[SHARED_LINE].count + reader->tree.shared[SHARED_LOCK].count;
}

/* Gives the section that has been read, if any, its quiet contention. */
void reader_find_quiet(struct run_reader *reader);

/* Both refuse the file as damaged, and give whether all is well. The reader stops after the record.
 */
static inline bool reader_require(const struct run_reader *reader, bool holds, const char *problem)
{
	if (!holds)
		source_refuse(reader->stream.source, "the run file is damaged: %s", problem);
	return holds;
}

static inline bool reader_require_fields(const struct run_reader *reader,
					 const struct record *record)
{
	if (record->bad_key != NULL)
		source_refuse(reader->stream.source,
			      "the run file is damaged: this %s record has no valid '%s'",
			      record->type, record->bad_key);
	return record->bad_key == NULL;
}

/* The one that is being read. */
static inline struct section *reader_section(const struct run_reader *reader)
{
	return &reader->run->sections[reader->run->section_count - 1];
}

/* Reads the levels of the memory hierarchy off the curve of latency against size. */
enum { CURVE_FEWEST_POINTS = 8 };

/* The point that stands for the level. If there is none, it gives NULL and may set `reason`. */
const struct test *curve_level(const struct run *run, const struct section *section,
			       enum derivation_method level, const char **reason);

/* Figures that are no loop: a net switch, a level of cache, the CPU times of a command. */

/* Adds them to a run that has their inputs, as tests with samples of their own. */
void derive_figures(struct run *run);

#endif
