/* The line format that every stage speaks: `type key=value ...`. See docs/run-file.md. */
#ifndef KINDEX_MODEL_RECORD_RECORD_H
#define KINDEX_MODEL_RECORD_RECORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RECORD_MAX_FIELDS = 32 };

/* This field comes last and keeps its spaces. */
#define RECORD_TEXT_KEY "text"

struct record {
	const char *type;
	size_t field_count;
	struct field {
		const char *key;
		const char *value;
	} fields[RECORD_MAX_FIELDS];
	const char *bad_key; /* the first field that a getter below could not give */
};

/* Decodes `line` in place. Returns NULL, or what is wrong with it. */
const char *record_parse(char *line, struct record *record);

bool record_is(const struct record *record, const char *type);

/* NULL when the field is absent. */
const char *record_find(const struct record *record, const char *key);

/* A missing or malformed field gives "" or 0 and sets bad_key, so check once after many. */
const char *record_text(struct record *record, const char *key);
const char *record_name(struct record *record, const char *key);
uint64_t record_whole(struct record *record, const char *key);
uint64_t record_within(struct record *record, const char *key, uint64_t low, uint64_t high);
double record_real(struct record *record, const char *key);

/* NAN when the field is absent. */
double record_optional_real(struct record *record, const char *key);

/* The same format for awk, as a script for filter_awk. A stream for it closes with `end`. */
#define RECORD_AWK "model/record/record.awk"

#endif
