/* Our end of the plugin in one guest's QEMU. See model/plugin_protocol.h. */
#ifndef KINDEX_MEASURE_TARGET_PLUGIN_H
#define KINDEX_MEASURE_TARGET_PLUGIN_H

#include "base/lines.h"
#include "base/words.h"
#include "model/run/calls.h"
#include "model/symbol_table.h"

/* A guest takes seconds to list its symbols, so one boot does it for all of that image. */
struct kept_symbols {
	int file; /* or -1 */
	uint64_t image_digest;
};

struct plugin {
	int kallsyms; /* borrowed */
	int map;
	char *map_source;    /* or NULL */
	char *vmlinux;       /* with line tables, or NULL */
	struct words booted; /* the functions that ran before any slice, until they are taken */
	bool wants_symbols;
	struct line_reader records;
};

/* NULL after an error. */
struct plugin *plugin_prepare(const char *image, uint64_t digest, struct kept_symbols *kept,
			      struct error *error);

/* What follows its path on QEMU's command line, on the heap. */
char *plugin_options(const struct plugin *plugin);

/* Once the agent has greeted: where the names came from, on the heap, as the run file's `symbols`
 * has it. NULL if the guest never woke the plugin. */
char *plugin_read_origin(struct plugin *plugin);

/* Then also the table that the plugin has taken, given that `origin`. */
struct symbols plugin_symbols(const struct plugin *plugin, const char *origin);

/* Once the agent has told of a slice. `window` holds until the next call. `entered` gains the other
 * functions that ran since the last one. False if it is damaged. */
bool plugin_read_slice(struct plugin *plugin, struct call_tree *tree, struct words *entered,
		       struct record *window);

void plugin_free(struct plugin *plugin);

#endif
