#include "measure/target/plugin.h"

#include "base/files.h"
#include "base/io.h"
#include "base/text.h"
#include "measure/target/image.h"
#include "model/plugin_protocol.h"
#include "model/run/run.h"

#include <stdlib.h>
#include <sys/stat.h>

struct plugin *plugin_prepare(const char *image, uint64_t digest, struct kept_symbols *kept,
			      struct error *error)
{
	struct plugin *const plugin = allocate(1, sizeof *plugin);
	struct stat symbols = {0};

	if (digest != kept->image_digest)
		close_once(&kept->file);
	if (kept->file < 0)
		*kept = (struct kept_symbols){open_scratch_file(error), digest};
	plugin->kallsyms = kept->file;
	plugin->wants_symbols = fstat(kept->file, &symbols) == 0 && symbols.st_size == 0;
	plugin->map = image_map(image, &plugin->map_source, error);
	plugin->vmlinux = image_line_tables(image);
	plugin->records.descriptor = open_scratch_file(error);
	if (!error_is_set(error))
		return plugin;
	plugin_free(plugin);
	return NULL;
}

char *plugin_options(const struct plugin *plugin)
{
	return text_format(PLUGIN_SITES_KEY "=%d," PLUGIN_RECORDS_KEY "=%d," PLUGIN_KALLSYMS_KEY
					    "=%d," PLUGIN_MAP_KEY "=%d",
			   plugin->vmlinux != NULL, plugin->records.descriptor, plugin->kallsyms,
			   plugin->map);
}

static bool next_record(struct plugin *plugin, struct record *record)
{
	struct line line;

	return lines_next(&plugin->records, &line) && !line.unfinished &&
	       record_parse(line.text, record) == NULL;
}

char *plugin_read_origin(struct plugin *plugin)
{
	struct record ready;

	if (!next_record(plugin, &ready) || !record_is(&ready, "ready"))
		return NULL;

	const char *const origin = record_text(&ready, "symbols");

	if (text_equal(origin, SYMBOLS_OF_GUEST))
		return text_copy(origin);
	if (plugin->map_source == NULL || text_equal(origin, SYMBOLS_NONE))
		return text_copy(NO_SYMBOLS);
	if (text_equal(origin, SYMBOLS_STALE))
		return text_format(NO_SYMBOLS ", since %s is of another build", plugin->map_source);
	return text_copy(path_last_part(plugin->map_source));
}

struct symbols plugin_symbols(const struct plugin *plugin, const char *origin)
{
	bool is_of_guest = false;

	return text_starts_with(origin, NO_SYMBOLS)
		       ? (struct symbols){0}
		       : symbols_choose(plugin->kallsyms, plugin->map, &is_of_guest);
}

bool plugin_read_slice(struct plugin *plugin, struct call_tree *tree, struct words *entered,
		       struct record *window)
{
	struct call_reader calls = {0};
	bool is_sound = true;

	while ((is_sound = next_record(plugin, window)) && !record_is(window, "window")) {
		if (record_is(window, "call"))
			call_tree_take_call(tree, &calls, window);
		else if (record_is(window, "booted") || record_is(window, "entered"))
			words_add(record_is(window, "booted") ? &plugin->booted : entered,
				  record_text(window, "name"));
		else if (record_is(window, "site"))
			call_tree_take_site(tree, window);
		else
			call_tree_take_shared(tree, window);
		if (window->bad_key != NULL)
			break;
	}
	free(calls.positions);
	words_sort_unique(entered);
	call_tree_merge_alike(tree);
	return is_sound && window->bad_key == NULL &&
	       record_whole(window, "count") == call_tree_total(tree);
}

void plugin_free(struct plugin *plugin)
{
	if (plugin == NULL)
		return;
	close_once(&plugin->map);
	close_once(&plugin->records.descriptor);
	free(plugin->map_source);
	free(plugin->vmlinux);
	words_free(&plugin->booted);
	free(plugin);
}
