#include "model/symbol_table.h"

#include "base/base.h"
#include "base/lines.h"
#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No variable is taken to be larger, since the last one has no end. */
enum { LARGEST_VARIABLE = 1 << 22 };

/* The linker's names for the ends of a section share their addresses with real ones. */
static bool is_boundary(const char *name)
{
	return name[0] == '_' &&
	       (text_ends_with(name, "_start") || text_ends_with(name, "_end") ||
		text_ends_with(name, "_begin") || text_starts_with(name, "__start") ||
		text_starts_with(name, "__end") || fnmatch("_[se]*", name, 0) == 0);
}

/* Of several names for one address, the same one wins whichever file they came from. */
static int by_address(const void *left, const void *right)
{
	const struct symbol *const first = left;
	const struct symbol *const second = right;

	if (first->address != second->address)
		return first->address < second->address ? -1 : 1;
	if (is_boundary(first->name) != is_boundary(second->name))
		return is_boundary(first->name) ? 1 : -1;
	if (strlen(first->name) != strlen(second->name))
		return strlen(first->name) < strlen(second->name) ? -1 : 1;
	return strcmp(first->name, second->name);
}

static void take_line(struct symbols *symbols, char *line)
{
	char *rest = NULL;
	const uint64_t address = strtoull(line, &rest, 16);

	rest += strspn(rest, " \t");
	if ((!is_in_kernel(address) && strchr("Dd", rest[0]) == NULL) || rest[0] == '\0' ||
	    rest[1] == '\0')
		return;

	const bool is_code = strchr("TtWw", rest[0]) != NULL;
	char *const name = rest + 1 + strspn(rest + 1, " \t");

	const bool is_of_module = strchr(name, '[') != NULL;

	symbols->has_modules |=
		is_of_module && strstr(name, "[bpf]") == NULL && strstr(name, "[__builtin") == NULL;
	name[strcspn(name, ". \t")] = '\0';
	/* Padding before a function, and the assembler's own labels. */
	if (name[0] == '\0' || name[0] == '$' || text_starts_with(name, "__pfx_") ||
	    text_starts_with(name, "__cfi_") || strchr("AaNU", rest[0]) != NULL)
		return;
	if (text_equal(name, "_etext"))
		symbols->end_of_code = address;
	symbols->has_variables |= text_equal(name, "init_task");
	*(is_in_kernel(address) ? APPEND(symbols->items, symbols->count)
				: APPEND(symbols->per_cpu, symbols->per_cpu_count)) =
		(struct symbol){address, text_copy(name), is_code, is_of_module};
}

/* Gives how many are left. */
static size_t sort_unique(struct symbol *items, size_t count)
{
	size_t kept = 0;

	if (count > 0)
		qsort(items, count, sizeof *items, by_address);
	for (size_t i = 0; i < count; i++)
		if (kept == 0 || items[i].address != items[kept - 1].address)
			items[kept++] = items[i];
		else
			free(items[i].name);
	return kept;
}

struct symbols symbols_read(int descriptor)
{
	struct line_reader *const reader = allocate(1, sizeof *reader);
	struct symbols symbols = {0};
	struct line line;

	reader->descriptor = descriptor;
	lseek(descriptor, 0, SEEK_SET);
	while (lines_next(reader, &line))
		take_line(&symbols, line.text);
	free(reader);
	symbols.count = sort_unique(symbols.items, symbols.count);
	symbols.per_cpu_count = sort_unique(symbols.per_cpu, symbols.per_cpu_count);
	return symbols;
}

const struct symbol *symbol_at(const struct symbols *symbols, uint64_t address)
{
	size_t low = 0;

	for (size_t high = symbols->count; low < high;) {
		const size_t middle = (low + high) / 2;

		if (symbols->items[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? &symbols->items[low - 1] : NULL;
}

/* Whether `whole` has every function of `part` at the same address. */
static bool symbols_hold(const struct symbols *whole, const struct symbols *part)
{
	for (size_t i = 0; i < part->count && part->items[i].address <= part->end_of_code; i++) {
		const struct symbol *const symbol = symbol_at(whole, part->items[i].address);

		if (symbol == NULL || symbol->address != part->items[i].address)
			return false;
	}
	return true;
}

/* A kernel's own table is never stale, but it names variables only with CONFIG_KALLSYMS_ALL. */
struct symbols symbols_choose(int kallsyms, int map, bool *is_of_guest)
{
	struct symbols tables[2] = {symbols_read(kallsyms)};

	*is_of_guest = tables[0].end_of_code != 0;
	if (*is_of_guest && (tables[0].has_variables || tables[0].has_modules))
		return tables[0];
	tables[1] = symbols_read(map);

	const bool map_fits = tables[1].end_of_code != 0 &&
			      (!*is_of_guest || symbols_hold(&tables[1], &tables[0]));

	symbols_free(&tables[!map_fits]);
	return tables[map_fits];
}

const struct symbol *per_cpu_variable_at(const struct symbols *symbols, uint64_t offset)
{
	const struct symbol *const symbol = symbol_at(
		&(struct symbols){symbols->per_cpu, .count = symbols->per_cpu_count}, offset);

	/* The last one marks their end. */
	return symbol != NULL && symbol + 1 < symbols->per_cpu + symbols->per_cpu_count ? symbol
											: NULL;
}

const char *variable_at(const struct symbols *symbols, uint64_t address)
{
	const struct symbol *const symbol = symbol_at(symbols, address);

	if (symbol == NULL || symbol->is_code || is_boundary(symbol->name) ||
	    symbol == &symbols->items[symbols->count - 1] ||
	    address - symbol->address > LARGEST_VARIABLE)
		return NULL;
	return symbol->name;
}

void symbols_free(struct symbols *symbols)
{
	for (size_t i = 0; i < symbols->count; i++)
		free(symbols->items[i].name);
	for (size_t i = 0; i < symbols->per_cpu_count; i++)
		free(symbols->per_cpu[i].name);
	free(symbols->per_cpu);
	free(symbols->items);
}
