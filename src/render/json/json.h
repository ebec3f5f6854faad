/* Prints JSON. `key` is NULL inside an array and for the outermost value. */
#ifndef KINDEX_RENDER_JSON_JSON_H
#define KINDEX_RENDER_JSON_JSON_H

#include "render/format.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct json {
	FILE *out;
	int depth;
	bool has_members;
};

/* `bracket` is one of {}[]. */
void json_open(struct json *json, const char *key, char bracket);
void json_close(struct json *json, char bracket);

/* NULL and NAN are null. Invalid UTF-8 becomes U+FFFD. */
void json_text(struct json *json, const char *key, const char *text);
void json_texts(struct json *json, const char *key, char *const *texts, size_t count);
/* For the noun "note", the sentences as "notes" and their ids as "note_ids". */
void json_notes(struct json *json, const char *noun, const struct notes *notes);
void json_real(struct json *json, const char *key, double value);
void json_whole(struct json *json, const char *key, uint64_t value);
void json_truth(struct json *json, const char *key, bool value);

/* These add members to an object that is open. */
void json_comparison(struct json *json,
		     const struct comparison *comparison); /* but for its verdict */
void json_coverage(struct json *json, const struct coverage *coverage);
void json_source(struct json *json, const struct explanation *explanation, bool has_old_side);
void json_events(struct json *json, const struct explanation *explanation,
		 const double counts[COUNTS][SIDES], bool has_old_side);
void json_shared(struct json *json, const struct explanation *explanation, bool has_old_side);
void json_explanation(struct json *json, const struct change *change);

/* The layouts of the format `json`, a file each. */
void render_series_json(const struct patch_series *series, struct output *output);
void render_comparison_json(const struct comparison *comparison, struct output *output);
void render_failure_json(const struct words *complaints, struct output *output);
void render_fleet_json(const struct fleet_table *table, struct output *output);
void render_history_json(const struct history *history, struct output *output);
void render_profile_json(const struct profile_report *report, struct output *output);

#endif
