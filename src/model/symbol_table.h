/* The names of a kernel's functions and variables. Parts such as f.cold and f.isra.0 are f. */
#ifndef KINDEX_MODEL_SYMBOL_TABLE_H
#define KINDEX_MODEL_SYMBOL_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct symbol {
	uint64_t address;
	char *name;
	bool is_code;
	bool is_of_module;
};

struct symbols {
	struct symbol *items; /* by address, one for each */
	size_t count;
	struct symbol
		*per_cpu; /* likewise; before Linux 6.15, x86-64 counts their addresses from 0 */
	size_t per_cpu_count;
	uint64_t end_of_code;
	bool has_variables;
	bool has_modules;
};

/* From the lines of a System.map or of /proc/kallsyms. Other lines are passed over. */
struct symbols symbols_read(int descriptor);

/* The better of two such files. `is_of_guest` tells whether the first one vouches for it. */
struct symbols symbols_choose(int kallsyms, int map, bool *is_of_guest);

void symbols_free(struct symbols *symbols);

/* The last one that begins at or below the address, or NULL. */
const struct symbol *symbol_at(const struct symbols *symbols, uint64_t address);

/* The per-CPU variable at that offset, or NULL. */
const struct symbol *per_cpu_variable_at(const struct symbols *symbols, uint64_t offset);

/* NULL if no symbol covers the address. */
const char *variable_at(const struct symbols *symbols, uint64_t address);

static inline bool is_in_kernel(uint64_t address)
{
	return address >> 63 != 0;
}

#endif
