/* Notes how two CPUs use each cache line, and works out how often it would pass between them if
 * they ran side by side. That does not depend on how the emulator interleaves them. */
#include "plugin/counter.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "base/words.h"
#include "model/plugin_protocol.h"

#include <stdlib.h>
#include <string.h>

enum {
	CPUS = 2,
	LINE_BYTES = 64,
	FIRST_BITS = 14,
	MOST_BITS = 22, /* 235 MB */
	MOST_NAMED = 4,
	/* Below both floors lie ticks, and memory that one CPU frees and the other takes. */
	LOOPS_PER_TRANSFER = 20,
	FEWEST_TRANSFERS = 8,
};

/* What one function on one CPU did to one line. The masks have a bit for each byte. */
struct use {
	const struct function *function; /* NULL in a free slot */
	uint64_t line;                   /* its physical address, plus the CPU */
	uint64_t address;                /* its virtual one */
	uint64_t touched;
	uint64_t written;
	uint32_t reads;
	uint32_t writes;
};

static struct use *uses;
static size_t use_count;
static unsigned bits;
static bool is_full;
static bool is_open[CPUS];
static bool was_closed[CPUS];

static struct use *slot_for(uint64_t line, const struct function *function)
{
	const uint64_t hash = (line ^ (uintptr_t)function << 20) * UINT64_C(0x9e3779b97f4a7c15);
	size_t slot = (size_t)(hash >> (64 - bits));

	while (uses[slot].function != NULL &&
	       (uses[slot].function != function || uses[slot].line != line))
		slot = (slot + 1) & (((size_t)1 << bits) - 1);
	return &uses[slot];
}

static void grow(void)
{
	struct use *const old = uses;
	const size_t old_slots = (size_t)1 << bits++;

	uses = allocate(2 * old_slots, sizeof *uses);
	for (size_t i = 0; i < old_slots; i++)
		if (old[i].function != NULL)
			*slot_for(old[i].line, old[i].function) = old[i];
	free(old);
}

static struct use *use_of(uint64_t line, const struct function *function, uint64_t address)
{
	struct use *const use = slot_for(line, function);

	if (use->function != NULL)
		return use;
	if (use_count >= (size_t)3 << (bits - 2)) {
		is_full = bits == MOST_BITS;
		if (is_full)
			return NULL;
		grow();
	}

	struct use *const fresh = slot_for(line, function);

	use_count++;
	*fresh = (struct use){function, line, address - address % LINE_BYTES, .touched = 0};
	return fresh;
}

static void note_access(unsigned told, uint32_t access, uint64_t address,
			const struct function *function, bool in_bulk)
{
	const unsigned cpu = qemu_cpu(told);

	if (cpu >= CPUS || !is_open[cpu])
		return;

	const struct qemu_place *const place = qemu_plugin_get_hwaddr(access, address);

	if (place == NULL || qemu_plugin_hwaddr_is_io(place))
		return;

	const unsigned offset = address % LINE_BYTES;
	const unsigned size = 1U << qemu_plugin_mem_size_shift(access);
	const uint64_t bytes = ((UINT64_C(1) << size) - 1) << offset;
	/* A copy or a clear takes a line once, and not once for each word. */
	const bool counts = !in_bulk || offset < size;
	struct use *const use =
		use_of(qemu_plugin_hwaddr_phys_addr(place) - offset + cpu, function, address);

	if (use == NULL)
		return;
	use->touched |= bytes;
	if (qemu_plugin_mem_is_store(access)) {
		use->written |= bytes;
		use->writes += counts;
	} else {
		use->reads += counts;
	}
}

static void access_alone(unsigned cpu, uint32_t access, uint64_t address, void *function)
{
	note_access(cpu, access, address, function, false);
}

static void access_in_bulk(unsigned cpu, uint32_t access, uint64_t address, void *function)
{
	note_access(cpu, access, address, function, true);
}

static void instrument(const struct translation *translation)
{
	for (size_t i = 0; i < translation->count; i++)
		watch_accesses(translation->instructions[i],
			       i >= translation->bulk_from ||
					       translation->operations[i] == OPERATION_REPEATED
				       ? access_in_bulk
				       : access_alone,
			       (void *)translation->function);
}

static void forget(void)
{
	free(uses);
	bits = FIRST_BITS;
	uses = allocate((size_t)1 << bits, sizeof *uses);
	use_count = 0;
	is_full = false;
	memset(is_open, 0, sizeof is_open);
	memset(was_closed, 0, sizeof was_closed);
}

static void open_window(unsigned cpu)
{
	if (uses == NULL)
		forget();
	if (cpu < CPUS)
		is_open[cpu] = true;
}

static void close_window(unsigned cpu)
{
	if (cpu < CPUS) {
		was_closed[cpu] = is_open[cpu];
		is_open[cpu] = false;
	}
}

/* The uses of one line. */
struct line_uses {
	const struct use *first;
	const struct use *end;
};

/* A write takes the line away only if the other CPU has touched it since. */
static uint64_t transfers_of(struct line_uses line, uint64_t bytes)
{
	uint64_t writes[CPUS] = {0};
	uint64_t accesses[CPUS] = {0};

	for (const struct use *use = line.first; use < line.end; use++) {
		writes[use->line % CPUS] += (use->written & bytes) != 0 ? use->writes : 0;
		accesses[use->line % CPUS] +=
			(use->touched & bytes) != 0 ? (uint64_t)use->reads + use->writes : 0;
	}
	return least(writes[0], accesses[1]) + least(writes[1], accesses[0]);
}

/* Those that the line would have if each CPU's own bytes were moved out of it. */
static uint64_t true_transfers_of(struct line_uses line)
{
	uint64_t written[CPUS] = {0};
	uint64_t touched[CPUS] = {0};

	for (const struct use *use = line.first; use < line.end; use++) {
		written[use->line % CPUS] |= use->written;
		touched[use->line % CPUS] |= use->touched;
	}
	return transfers_of(line, (written[0] & touched[1]) | (written[1] & touched[0]));
}

static uint64_t accesses_by(struct line_uses line, const struct function *function, bool writing)
{
	uint64_t count = 0;

	for (const struct use *use = line.first; use < line.end; use++)
		if (function == NULL || use->function == function)
			count += writing ? use->writes : use->reads;
	return count;
}

static bool is_first_of_its_function(struct line_uses line, const struct use *use)
{
	return use == line.first || use[-1].function != use->function;
}

/* The busiest, in the order of their names so that two slices agree. */
static char *users_of(struct line_uses line, bool writing, uint64_t floor)
{
	char *names = NULL;

	for (const struct use *use = line.first; use < line.end; use++) {
		const uint64_t own = accesses_by(line, use->function, writing);
		size_t busier = 0;

		for (const struct use *other = line.first; other < line.end; other++) {
			const uint64_t theirs = accesses_by(line, other->function, writing);

			busier += is_first_of_its_function(line, other) &&
				  (theirs > own + floor || (theirs + floor >= own && other < use));
		}
		if (is_first_of_its_function(line, use) && own >= floor && busier < MOST_NAMED)
			join_onto(&names, ",", use->function->name);
	}
	return names;
}

/* Those that are written come first. */
static char *variables_in(struct line_uses line, const struct symbols *symbols, uint64_t floor)
{
	struct words names = {0};
	char *list = NULL;

	for (int writing = 1; writing >= 0; writing--) {
		for (const struct use *use = line.first; use < line.end; use++) {
			const uint64_t bytes = writing ? use->written : use->touched;

			for (unsigned byte = 0; byte < LINE_BYTES; byte++) {
				const char *const name =
					(bytes >> byte & 1) != 0 &&
							UINT64_C(2) * (writing ? use->writes
									       : use->reads) >=
								floor
						? variable_at(symbols, use->address + byte)
						: NULL;

				if (name != NULL)
					words_take_once(&names, text_copy(name));
			}
		}
	}
	for (size_t i = 0; i < names.count && i < MOST_NAMED; i++)
		join_onto(&list, ",", names.list[i]);
	words_free(&names);
	return list;
}

/* Each writer gets its share of the line's transfers. */
static void write_writers(struct line_uses line, uint64_t transfers, struct writer *out)
{
	const uint64_t writes = accesses_by(line, NULL, true);
	uint64_t writes_so_far = 0;
	uint64_t given = 0;

	for (const struct use *use = line.first; use < line.end && writes > 0; use++) {
		if (use->writes == 0)
			continue;
		writes_so_far += use->writes;

		const uint64_t due = transfers * writes_so_far / writes;

		writer_begin(out, "call");
		writer_whole(out, "parent", 0);
		writer_whole(out, "count", due - given);
		writer_text(out, "name", use->function->name);
		writer_end(out);
		given = due;
	}
}

static uint64_t write_line(struct line_uses line, uint64_t floor, const struct symbols *symbols,
			   struct writer *out)
{
	const uint64_t transfers = transfers_of(line, UINT64_MAX);

	if (transfers < floor)
		return 0;

	char *const variables = variables_in(line, symbols, floor);
	char *const writers = users_of(line, true, floor / 2);
	char *const readers = users_of(line, false, floor / 2);

	write_writers(line, transfers, out);
	writer_begin(out, "line");
	writer_whole(out, "transfers", transfers);
	writer_whole(out, "true", true_transfers_of(line));
	writer_text(out, "variables", variables);
	writer_text(out, "writers", writers);
	writer_text(out, "readers", readers);
	writer_end(out);
	free(variables);
	free(writers);
	free(readers);
	return transfers;
}

static int by_line_and_name(const void *left, const void *right)
{
	const struct use *const first = left;
	const struct use *const second = right;

	if (first->line / CPUS != second->line / CPUS)
		return first->line < second->line ? -1 : 1;
	return strcmp(first->function->name, second->function->name);
}

static void report(uint64_t loops, const struct symbols *symbols, struct writer *out)
{
	const uint64_t floor = greatest(loops / LOOPS_PER_TRANSFER, FEWEST_TRANSFERS);
	uint64_t total = 0;
	size_t count = 0;

	for (size_t i = 0; uses != NULL && i < (size_t)1 << bits; i++)
		if (uses[i].function != NULL)
			uses[count++] = uses[i];
	if (count > 0)
		qsort(uses, count, sizeof *uses, by_line_and_name);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && uses[end].line / CPUS == uses[first].line / CPUS)
			end++;
		total += write_line((struct line_uses){uses + first, uses + end}, floor, symbols,
				    out);
	}
	writer_begin(out, "window");
	writer_whole(out, "count", total);
	if (is_full)
		writer_text(out, RECORD_TEXT_KEY,
			    "it touches more cache lines than can be followed");
	else if (!was_closed[0] || !was_closed[1])
		writer_text(out, RECORD_TEXT_KEY,
			    "its copies were not seen on a CPU each (a QEMU from 10.0 on must be "
			    "built with modules to tell them apart)");
	writer_end(out);
	forget();
}

const struct counter TRANSFER_COUNTER = {TRANSFERS_UNIT, instrument, open_window, close_window,
					 report};
