/* Works out how often each line would pass between the CPUs if they ran side by side, and for how
 * long they hold each lock. Neither depends on how the emulator interleaves them. */
#include "plugin/counter.h"

#include "base/base.h"
#include "base/number.h"
#include "base/text.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

enum {
	MOST_NAMED = 4,
	/* Below the floor lie what happens once in a turn, and memory that CPUs free and take. */
	LOOPS_PER_TRANSFER = 40,
	TRANSFERS_OF_TURNS = 48,
};

/* The uses of one line, and of the locks in it, by the names of their functions. */
struct line_uses {
	const struct use *first;
	const struct use *end;
	uint64_t address;
};

/* Of a use. `address` is that of a lock. */
typedef uint64_t measure(const struct use *use, uint64_t address);

static uint64_t reads_in(const struct use *use, uint64_t address)
{
	(void)address;
	return use->reads;
}

static uint64_t writes_in(const struct use *use, uint64_t address)
{
	(void)address;
	return use->writes;
}

static uint64_t takes_in(const struct use *use, uint64_t address)
{
	return use->address == address ? use->takes : 0;
}

static uint64_t held_in(const struct use *use, uint64_t address)
{
	return use->address == address ? use->held : 0;
}

static uint64_t sum_of(struct line_uses line, measure *of_use)
{
	uint64_t sum = 0;

	for (const struct use *use = line.first; use < line.end; use++)
		sum += of_use(use, line.address);
	return sum;
}

/* A CPU must fetch the line again only if another has written it since. */
static uint64_t transfers_of(struct line_uses line, uint64_t bytes)
{
	uint64_t writes[MOST_COUNTED_CPUS] = {0};
	uint64_t accesses[MOST_COUNTED_CPUS] = {0};
	uint64_t all_writes = 0;
	uint64_t transfers = 0;

	for (const struct use *use = line.first; use < line.end; use++) {
		const uint64_t own = (use->written & bytes) != 0 ? use->writes : 0;

		all_writes += own;
		writes[use->cpu] += own;
		accesses[use->cpu] +=
			(use->touched & bytes) != 0 ? (uint64_t)use->reads + use->writes : 0;
	}
	for (size_t cpu = 0; cpu < MOST_COUNTED_CPUS; cpu++)
		transfers += least(accesses[cpu], all_writes - writes[cpu]);
	return transfers;
}

/* Those that the line would have if each CPU's own bytes were moved out of it. */
static uint64_t true_transfers_of(struct line_uses line)
{
	uint64_t touched[MOST_COUNTED_CPUS] = {0};
	uint64_t written = 0;
	uint64_t by_one = 0;
	uint64_t by_several = 0;

	for (const struct use *use = line.first; use < line.end; use++) {
		written |= use->written;
		touched[use->cpu] |= use->touched;
	}
	for (size_t cpu = 0; cpu < MOST_COUNTED_CPUS; cpu++) {
		by_several |= by_one & touched[cpu];
		by_one |= touched[cpu];
	}
	return transfers_of(line, written & by_several);
}

/* The busiest, the busiest first. Powers of two are compared, so that two slices agree. */
static char *users_of(struct line_uses line, measure *of_use, uint64_t floor)
{
	struct user {
		const char *name;
		uint64_t size;
	} best[MOST_NAMED + 1] = {0};
	char *names = NULL;

	for (struct line_uses own = {line.first, line.first, line.address}; own.first < line.end;
	     own.first = own.end) {
		const struct function *const function = nodes[own.first->node].function;
		size_t place = MOST_NAMED;
		uint64_t size = 0;

		while (own.end < line.end && nodes[own.end->node].function == function)
			own.end++;
		for (uint64_t left = sum_of(own, of_use); left >= floor; left /= 2)
			size++;
		for (; place > 0 && best[place - 1].size < size; place--)
			best[place] = best[place - 1];
		best[place] = (struct user){function->name, size};
	}
	for (size_t i = 0; i < MOST_NAMED && best[i].size > 0; i++)
		join_onto(&names, ",", best[i].name);
	return names;
}

/* Those that are written come first. */
static char *variables_in(struct line_uses line, const struct symbols *symbols)
{
	uint64_t bytes[2] = {0};
	struct words names = {0};
	char *list = NULL;

	for (const struct use *use = line.first; use < line.end; use++) {
		bytes[0] |= use->written;
		bytes[1] |= use->touched;
	}
	for (unsigned i = 0; i < 2 * LINE_BYTES; i++) {
		const char *const name =
			(bytes[i / LINE_BYTES] >> i % LINE_BYTES & 1) != 0
				? variable_at(symbols, line.address + i % LINE_BYTES)
				: NULL;

		if (name != NULL)
			words_take_once(&names, text_copy(name));
	}
	for (size_t i = 0; i < names.count && i < MOST_NAMED; i++)
		join_onto(&list, ",", names.list[i]);
	words_free(&names);
	return list;
}

/* Each writer gets its share of the line's transfers. */
static void charge_writers(struct line_uses line, uint64_t transfers, struct writer *out)
{
	const uint64_t writes = sum_of(line, writes_in);
	uint64_t writes_so_far = 0;
	uint64_t given = 0;

	for (const struct use *use = line.first; use < line.end && writes > 0; use++) {
		writes_so_far += use->writes;

		const uint64_t due = transfers * writes_so_far / writes;

		tallies[nodes[use->node].tally].transfers += due - given;
		sites_charge_transfers(use->origin, due - given, out);
		given = due;
	}
}

static void write_names(struct writer *out, const char *key, char *names)
{
	writer_text(out, key, names);
	free(names);
}

static void write_busiest_site(struct line_uses line, measure *of_use, struct writer *out)
{
	const struct use *busiest = line.first;

	for (const struct use *use = line.first; use < line.end; use++)
		if (of_use(use, line.address) > of_use(busiest, line.address))
			busiest = use;
	if (busiest->origin.address != 0)
		writer_whole(out, "at", busiest->origin.address);
}

/* Whether this is the first use of a lock that another CPU takes too. */
static bool begins_shared_lock(struct line_uses line, const struct use *lock)
{
	bool is_shared = false;

	for (const struct use *use = line.first; use < line.end && lock->takes > 0; use++) {
		if (takes_in(use, lock->address) > 0 && use < lock)
			return false;
		is_shared |= takes_in(use, lock->address) > 0 && use->cpu != lock->cpu;
	}
	return is_shared;
}

/* Gives the longest time for which one was held. */
static uint64_t write_locks(struct line_uses line, uint64_t transfers,
			    const struct symbols *symbols, struct writer *out)
{
	uint64_t longest = 0;

	for (const struct use *use = line.first; use < line.end; use++) {
		const struct line_uses lock = {line.first, line.end, use->address};

		if (!begins_shared_lock(line, use))
			continue;

		const uint64_t held = sum_of(lock, held_in);

		writer_begin(out, "lock");
		writer_whole(out, "transfers", transfers);
		writer_whole(out, "takes", sum_of(lock, takes_in));
		writer_whole(out, "held", held);
		writer_text(out, "variables", variable_at(symbols, use->address));
		write_names(out, "takers", users_of(lock, held_in, 1 + held / 64));
		write_busiest_site(lock, held_in, out);
		writer_end(out);
		longest = greatest(longest, held);
	}
	return longest;
}

static void rank(uint64_t ranked[1 + NEXT_LINES], uint64_t transfers)
{
	for (size_t i = 0; i <= NEXT_LINES; i++) {
		const uint64_t lower = least(ranked[i], transfers);

		ranked[i] = greatest(ranked[i], transfers);
		transfers = lower;
	}
}

static void write_line(struct line_uses line, uint64_t transfers, uint64_t true_transfers,
		       const struct symbols *symbols, struct writer *out)
{
	writer_begin(out, "line");
	writer_whole(out, "transfers", transfers);
	writer_whole(out, "true", true_transfers);
	write_names(out, "variables", variables_in(line, symbols));
	write_names(out, "writers", users_of(line, writes_in, 1 + sum_of(line, writes_in) / 64));
	write_names(out, "readers", users_of(line, reads_in, 1 + transfers / 64));
	write_busiest_site(line, writes_in, out);
	writer_end(out);
}

static int by_line_and_name(const void *left, const void *right)
{
	const struct use *const first = left;
	const struct use *const second = right;

	if (first->address / LINE_BYTES != second->address / LINE_BYTES)
		return first->address < second->address ? -1 : 1;
	return strcmp(nodes[first->node].function->name, nodes[second->node].function->name);
}

struct hottest sharing_report(uint64_t loops, const struct symbols *symbols, struct writer *out)
{
	const uint64_t floor =
		greatest(loops / LOOPS_PER_TRANSFER, least(loops / 2, TRANSFERS_OF_TURNS));
	size_t count = 0;
	struct use *const uses = accesses_all(&count);
	struct hottest hottest = {.is_known = uses != NULL};

	if (uses == NULL)
		return hottest;
	qsort(uses, count, sizeof *uses, by_line_and_name);
	for (struct line_uses line = {uses, uses, 0}; line.first < uses + count;
	     line.first = line.end) {
		line.address = line.first->address - line.first->address % LINE_BYTES;
		while (line.end < uses + count && line.end->address - line.address < LINE_BYTES)
			line.end++;

		/* It fades in up to twice the floor, so that no line flickers from sample to
		 * sample. */
		const uint64_t all = transfers_of(line, UINT64_MAX);
		const uint64_t transfers = least(all, 2 * (all - least(all, floor)));

		if (transfers == 0)
			continue;

		const uint64_t true_transfers = least(true_transfers_of(line), transfers);

		rank(hottest.true_lines, true_transfers);
		charge_writers(line, transfers, out);
		write_line(line, transfers, true_transfers, symbols, out);
		/* What lies beside a line's bytes on the heap differs from boot to boot. */
		hottest.line = greatest(hottest.line, variable_at(symbols, line.address) != NULL
							      ? transfers
							      : true_transfers);
		hottest.lock = greatest(hottest.lock, write_locks(line, transfers, symbols, out));
	}
	return hottest;
}
