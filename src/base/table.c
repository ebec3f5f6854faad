#include "base/table.h"

#include "base/base.h"

#include <stdlib.h>

enum { FIRST_BITS = 12 };

static struct slot *slot_for(const struct table *table, uint64_t address, uint32_t tag)
{
	const uint64_t hash = (address ^ (uint64_t)tag << 28) * UINT64_C(0x9e3779b97f4a7c15);
	size_t place = (size_t)(hash >> (64 - table->bits));

	while (table->slots[place].number != 0 &&
	       (table->slots[place].address != address || table->slots[place].tag != tag))
		place = (place + 1) & (((size_t)1 << table->bits) - 1);
	return &table->slots[place];
}

static void grow(struct table *table)
{
	const struct table old = *table;

	table->bits = old.slots != NULL ? old.bits + 1 : FIRST_BITS;
	table->slots = allocate((size_t)1 << table->bits, sizeof *table->slots);
	for (size_t i = 0; old.slots != NULL && i < (size_t)1 << old.bits; i++)
		if (old.slots[i].number != 0)
			*slot_for(table, old.slots[i].address, old.slots[i].tag) = old.slots[i];
	free(old.slots);
}

size_t table_position(struct table *table, uint64_t address, uint32_t tag)
{
	if (table->slots == NULL || 2 * table->count >= (size_t)1 << table->bits)
		grow(table);

	struct slot *const slot = slot_for(table, address, tag);

	if (slot->number == 0)
		*slot = (struct slot){address, tag, (uint32_t)++table->count};
	return slot->number - 1;
}

size_t table_find(const struct table *table, uint64_t address, uint32_t tag)
{
	return table->slots != NULL ? (size_t)slot_for(table, address, tag)->number - 1 : SIZE_MAX;
}

void table_free(struct table *table)
{
	free(table->slots);
	*table = (struct table){0};
}
