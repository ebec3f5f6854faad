/* A hash table from two numbers to a position in the caller's own array. It starts as zeros. */
#ifndef KINDEX_BASE_TABLE_H
#define KINDEX_BASE_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct table {
	struct slot {
		uint64_t address;
		uint32_t tag;
		uint32_t number; /* from 1, in the order of arrival; 0 in a free slot */
	} * slots;
	unsigned bits;
	size_t count;
};

/* A key that is new gets the next position, which is the count before it. */
size_t table_position(struct table *table, uint64_t address, uint32_t tag);

/* SIZE_MAX if it is not there. */
size_t table_find(const struct table *table, uint64_t address, uint32_t tag);

void table_free(struct table *table);

#endif
