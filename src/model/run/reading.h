/* What the parts of the run file's reader share. */
#ifndef KINDEX_MODEL_RUN_READING_H
#define KINDEX_MODEL_RUN_READING_H

#include "model/run/run.h"
#include "model/run/stream.h"

#define LATEST_TIME_MS UINT64_C(250000000000000) /* before the year 10000 */

struct reading {
	struct run_stream stream;
	struct run *run;
	struct slice_totals *open_samples; /* one for each test */
	uint64_t format;
	bool ended;
};

/* Each table of these ends with an empty entry. */
struct record_kind {
	const char *type;
	void (*take)(struct reading *reading, struct record *record);
};

extern const struct record_kind HEAD_RECORDS[];
extern const struct record_kind SECTION_RECORDS[];
extern const struct record_kind BOUNDARY_RECORDS[]; /* may follow the head or a section */

/* The same three, for an imported report. */
extern const struct record_kind IMPORTED_HEAD_RECORDS[];
extern const struct record_kind IMPORTED_SECTION_RECORDS[];
extern const struct record_kind IMPORTED_BOUNDARY_RECORDS[];

/* Records that both kinds of file have. */
void reading_take_fact(struct reading *reading, struct record *record);
void reading_take_baseline(struct reading *reading, struct record *record);
void reading_take_reference(struct reading *reading, struct record *record);
void reading_take_section(struct reading *reading, struct record *record);
void reading_take_end(struct reading *reading, struct record *record);

/* The place of the test that the record names, and the section that is being read. */
size_t reading_test_of(const struct reading *reading, const struct record *record);
struct section *reading_section(const struct reading *reading);

/* Both refuse the file as damaged. */
static inline void reading_require(const struct reading *reading, bool holds, const char *problem)
{
	if (!holds)
		source_refuse(reading->stream.source, "the run file is damaged: %s", problem);
}

static inline void reading_require_fields(const struct reading *reading,
					  const struct record *record)
{
	if (record->bad_key != NULL)
		source_refuse(reading->stream.source,
			      "the run file is damaged: this %s record has no valid '%s'",
			      record->type, record->bad_key);
}

#endif
