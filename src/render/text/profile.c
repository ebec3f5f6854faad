#include "render/text/text.h"

#include "base/base.h"
#include "judge/profile.h"
#include "render/grid.h"
#include "render/words.h"

#include <inttypes.h>

enum { LEADING_FUNCTIONS = 20, LEADING_DELTAS = 10 };

struct profile_table {
	struct grid grid;
	int decimals; /* the same in every row, so that the columns can be added by eye */
};

static struct profile_table table_for(const struct profile *profile, const char *const *titles,
				      size_t columns)
{
	const double total_ns =
		profile_ns_per_loop(profile, profile->system_samples + profile->user_samples);
	struct profile_table table = {.grid = {.columns = columns}};

	table.decimals = (total_ns < 10) + (total_ns < 100) + (total_ns < 10000);
	for (size_t i = 0; i < columns; i++)
		grid_add(&table.grid, text_copy(titles[i]));
	return table;
}

static void add_time(struct profile_table *table, double ns)
{
	grid_add(&table->grid, text_format("%.*f", table->decimals, ns));
}

static void fill_row(struct profile_table *table)
{
	while (table->grid.cell_count % table->grid.columns != 0)
		grid_add(&table->grid, text_copy(""));
}

static void print_origin(const char *prefix, const struct profile *profile, FILE *out)
{
	char *const text = text_format(
		"%s on %s, kernel %s: %" PRIu64 " loops, %" PRIu64 " samples", profile->test,
		profile->host != NULL ? profile->host : "an unknown host",
		profile->kernel != NULL ? profile->kernel : "unknown", profile->loops,
		profile->system_samples + profile->user_samples);

	print_and_free(prefix, text, out);
}

static void print_body(struct profile_table *table, struct notes notes, FILE *out)
{
	struct words sentences = notes_words(&notes);

	fputc('\n', out);
	grid_print(&table->grid, out);
	if (sentences.count > 0)
		fputc('\n', out);
	for (size_t i = 0; i < sentences.count; i++)
		print_note(sentences.list[i], out);
	words_free(&sentences);
	notes_free(&notes);
}

static void add_share(struct profile_table *table, const struct profile *profile, char *label,
		      uint64_t samples)
{
	const uint64_t total = profile->system_samples + profile->user_samples;

	grid_add(&table->grid, label);
	add_time(table, profile_ns_per_loop(profile, samples));
	grid_add(&table->grid, text_format("%.1f%%", 100 * (double)samples / (double)total));
}

void render_profile_text(const struct profile *profile, struct output *output)
{
	static const char *const TITLES[] = {"kernel function", "ns/loop", "share"};
	const bool in_full = output->detail == DETAIL_FULL;
	struct profile_table table = table_for(profile, TITLES, COUNT_OF(TITLES));
	uint64_t rest = profile->system_samples;
	size_t shown = 0;

	for (; shown < profile->function_count && (in_full || shown < LEADING_FUNCTIONS); shown++) {
		const struct kernel_function *const function = &profile->functions[shown];

		add_share(&table, profile, text_copy(function->name), function->samples);
		rest -= function->samples;
	}
	if (rest > 0)
		add_share(&table, profile,
			  text_format("(%zu more; -v shows all)", profile->function_count - shown),
			  rest);
	grid_add_blank_row(&table.grid);
	add_share(&table, profile, text_copy("system time"), profile->system_samples);
	add_share(&table, profile, text_copy("user time"), profile->user_samples);
	add_share(&table, profile, text_copy("CPU time"),
		  profile->system_samples + profile->user_samples);
	grid_add(&table.grid, text_copy("elapsed time"));
	add_time(&table, profile_elapsed_per_loop(profile));
	fill_row(&table);
	print_origin("", profile, output->file);
	print_body(&table, notes_on_profile(profile), output->file);
}

static void add_change(struct profile_table *table, char *label, double old_ns, double new_ns)
{
	grid_add(&table->grid, label);
	add_time(table, old_ns);
	add_time(table, new_ns);
	grid_add(&table->grid, text_format("%+.*f", table->decimals, new_ns - old_ns));
}

static void add_delta(struct profile_table *table, char *label, const struct delta *delta)
{
	add_change(table, label, delta->old_ns, delta->new_ns);
	add_time(table, delta->error_ns);
}

enum group { GAINED, LOST, WITHIN_ERROR };

static enum group group_of(const struct delta *delta)
{
	if (!delta_is_beyond_error(delta))
		return WITHIN_ERROR;
	return delta->gain_ns > 0 ? GAINED : LOST;
}

/* Names up to `most` functions, and adds up the others. */
static void add_group(struct profile_table *table, const struct profile_difference *difference,
		      enum group group, size_t most)
{
	static const char *const HEADINGS[] = {
		"gained time (slower):", "lost time (faster):", "within the error:"};
	const size_t count = difference->function_count;
	uint64_t old_rest = 0;
	uint64_t new_rest = 0;
	size_t members = 0;

	grid_add(&table->grid, text_copy(HEADINGS[group]));
	fill_row(table);
	for (size_t i = 0; i < count; i++) {
		const struct delta *const delta =
			&difference->functions[group == LOST ? count - 1 - i : i];

		if (group_of(delta) != group)
			continue;
		if (members++ < most) {
			add_delta(table, text_format("  %s", delta->name), delta);
		} else {
			old_rest += delta->old_samples;
			new_rest += delta->new_samples;
		}
	}
	if (members == 0)
		grid_add(&table->grid, text_copy("  (none)"));
	if (members > most)
		add_change(table, text_format("  (%zu more; -v shows all)", members - most),
			   profile_ns_per_loop(difference->old, old_rest),
			   profile_ns_per_loop(difference->new, new_rest));
	fill_row(table);
}

void render_difference_text(const struct profile_difference *difference, struct output *output)
{
	FILE *const out = output->file;
	static const char *const TITLES[] = {"ns/loop", "old", "new", "change", "error"};
	const bool in_full = output->detail == DETAIL_FULL;
	struct profile_table table = table_for(difference->old, TITLES, COUNT_OF(TITLES));
	const double old_elapsed = profile_elapsed_per_loop(difference->old);
	const double new_elapsed = profile_elapsed_per_loop(difference->new);

	add_group(&table, difference, GAINED, in_full ? SIZE_MAX : LEADING_DELTAS);
	add_group(&table, difference, LOST, in_full ? SIZE_MAX : LEADING_DELTAS);
	add_group(&table, difference, WITHIN_ERROR, in_full ? SIZE_MAX : 0);
	grid_add_blank_row(&table.grid);
	add_delta(&table, text_copy("system time"), &difference->system);
	add_delta(&table, text_copy("user time"), &difference->user);
	add_delta(&table, text_copy("CPU time"), &difference->total);
	add_change(&table, text_copy("elapsed time"), old_elapsed, new_elapsed);
	fill_row(&table);
	print_origin("old: ", difference->old, out);
	print_origin("new: ", difference->new, out);
	print_body(&table, notes_on_difference(difference), out);
}
