#include "plugin/counter.h"

#include "base/base.h"
#include "base/table.h"

#include <stdlib.h>
#include <string.h>

enum {
	STATE_BITS = 22,
	SEVERAL_CPUS = 0x7f,
	WRITTEN = 0x80,
	MOST_USES = 1 << 22, /* 400 MB */
	HOLD_BITS = 16,
	LOCK_TAG = 1U << 30,
};

/* Nearly all lines are one CPU's own, or only read. For each line by a hash, this has that CPU plus
 * one. Uses are kept only from when it is written and a second CPU comes, which the lead-in brings
 * about. So memory that one CPU frees and another then takes is not seen as shared. */
static uint8_t states[1 << STATE_BITS];

static struct table places;
static struct use *uses;
static size_t use_count;

/* The last atomic store to each address, by a hash. */
static struct hold {
	uint64_t address;
	uint64_t since;
	struct origin origin;
	uint32_t node;
	uint16_t cpu;
	bool is_by_name; /* a locking function made it */
} holds[1 << HOLD_BITS];

/* Each CPU's last access, if that was a read: with a write to the same address, it counts once. */
static uint64_t last_reads[MOST_COUNTED_CPUS];

static uint32_t tag_of(unsigned cpu, uint32_t node)
{
	return node * MOST_COUNTED_CPUS + cpu;
}

static struct use *use_for(uint64_t address, uint32_t tag, unsigned cpu, uint32_t node)
{
	static struct use overflow;

	if (use_count == MOST_USES)
		return &overflow;

	const size_t place = table_position(&places, address, tag | tag_of(cpu, node));

	if (place == use_count)
		*APPEND(uses, use_count) = (struct use){address, node, .cpu = cpu};
	return &uses[place];
}

/* A lock is taken by an atomic store, and dropped by that CPU's next store to the same address. A
 * spinlock shows by that alone, even where it is inlined, since only it is dropped by storing a
 * byte. A mutex or a semaphore is known by the function that takes it. */
static void follow_locks(const struct access *store, enum access_kind kind)
{
	struct hold *const hold =
		&holds[store->address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - HOLD_BITS)];

	if (hold->address == store->address && hold->cpu == store->cpu &&
	    (kind == ACCESS_PLAIN || (kind == ACCESS_ATOMIC && hold->is_by_name))) {
		if (phase == PHASE_OPEN) {
			struct use *const use =
				use_for(hold->address, LOCK_TAG, store->cpu, hold->node);

			if (use->takes++ == 0)
				use->origin = sites_origin_in(hold->origin, hold->node);
			use->held += store->work - hold->since;
		}
		*hold = (struct hold){0};
	} else if (kind == ACCESS_LOCKING || (kind == ACCESS_ATOMIC && !hold->is_by_name)) {
		*hold = (struct hold){store->address,       store->work,
				      store->origin,        tree_owner(store->node),
				      (uint16_t)store->cpu, kind == ACCESS_LOCKING};
	}
}

static bool is_shared(const struct access *access, bool is_store)
{
	const uint64_t line = access->address / LINE_BYTES;
	uint8_t *const state =
		&states[(line ^ line >> STATE_BITS ^ line >> 2 * STATE_BITS) % sizeof states];
	const unsigned user = *state & SEVERAL_CPUS;

	*state |=
		(uint8_t)((user == 0 || user == access->cpu + 1 ? access->cpu + 1 : SEVERAL_CPUS) |
			  (is_store ? WRITTEN : 0));
	return *state == (SEVERAL_CPUS | WRITTEN);
}

void accesses_note(const struct access *access, enum access_kind kind)
{
	const bool is_store = qemu_plugin_mem_is_store(access->info);
	const unsigned size = 1U << qemu_plugin_mem_size_shift(access->info);
	const bool was_just_read = last_reads[access->cpu] == access->address;

	last_reads[access->cpu] = 0;
	if (is_store && (kind >= ACCESS_ATOMIC || (kind == ACCESS_PLAIN && size == 1)))
		follow_locks(access, kind);
	if (!is_shared(access, is_store) || phase != PHASE_OPEN)
		return;

	const unsigned offset = access->address % LINE_BYTES;
	const uint64_t bytes = ((UINT64_C(1) << size) - 1) << offset;
	/* A copy or a clear takes a line once, and not once for each word. */
	const bool counts = kind != ACCESS_IN_BULK || offset < size;
	/* Each CPU has its own interrupt controller at one address. */
	const struct qemu_place *const place =
		is_store ? qemu_plugin_get_hwaddr(access->info, access->address) : NULL;

	if (place != NULL && qemu_plugin_hwaddr_is_io(place))
		return;

	const uint64_t line = access->address - offset;
	const uint32_t owner = tree_owner(access->node);

	/* Pages that one CPU frees and another clears are millions of lines, and none is hot. */
	if (kind == ACCESS_IN_BULK && use_count >= MOST_USES / 4 &&
	    table_find(&places, line, tag_of(access->cpu, owner)) == SIZE_MAX)
		return;

	struct use *const use = use_for(line, 0, access->cpu, owner);

	use->touched |= bytes;
	if (is_store) {
		if (use->written == 0)
			use->origin = sites_origin_in(access->origin, use->node);
		use->written |= bytes;
		use->writes += counts;
		use->reads -= counts && was_just_read && use->reads > 0;
	} else {
		use->reads += counts;
		last_reads[access->cpu] = access->address;
	}
}

struct use *accesses_all(size_t *count)
{
	static struct use none;

	*count = use_count;
	return use_count == MOST_USES ? NULL : use_count > 0 ? uses : &none;
}

void accesses_forget(void)
{
	table_free(&places);
	free(uses);
	uses = NULL;
	use_count = 0;
	memset(states, 0, sizeof states);
	memset(holds, 0, sizeof holds);
}
