/* Frames are kept apart from the call tree, so that following them changes no count. */
#include "plugin/counter.h"

#include "base/base.h"
#include "base/table.h"

#include <stdlib.h>
#include <string.h>

bool follows_sites;
struct call_frame *frames;

static struct table frame_table;
static size_t frame_count;
static struct block_runs **blocks;
static size_t block_count;
static uint64_t *translated;
static size_t translated_count;
static bool has_booted;

static uint32_t frame_below(uint32_t parent, uint32_t node, uint64_t site)
{
	const size_t position =
		table_position(&frame_table, (uint64_t)node << 32 | (uint32_t)site, parent);

	if (position == frame_count)
		*APPEND(frames, frame_count) = (struct call_frame){site, 0, parent, node};
	return (uint32_t)position;
}

void sites_begin(void)
{
	frame_below(ROOT, ROOT, 0);
}

void sites_note_translation(uint64_t address)
{
	if (follows_sites && !has_booted && is_in_kernel(address))
		*APPEND(translated, translated_count) = address;
}

void sites_end_boot(void)
{
	has_booted = true;
}

static void tell_once(const struct symbol *symbol, struct table *told, const char *type,
		      struct writer *out)
{
	const size_t known = told->count;

	if (symbol != NULL && symbol->is_code && table_position(told, symbol->address, 0) == known)
		writer_simple(out, type, "name", symbol->name);
}

void sites_report_functions(const struct symbols *symbols, struct writer *out)
{
	static struct table of_boot;
	struct table of_test = {0};

	for (size_t i = 0; i < translated_count; i++)
		tell_once(symbol_at(symbols, translated[i]), &of_boot, "booted", out);
	translated_count = 0;
	for (struct block_runs **block = blocks; block < blocks + block_count; block++) {
		if (!(*block)->has_run || (*block)->is_of_boot)
			continue;

		const struct symbol *const symbol = symbol_at(symbols, (*block)->first);

		(*block)->has_run = false;
		(*block)->is_of_boot =
			symbol == NULL || table_find(&of_boot, symbol->address, 0) != SIZE_MAX;
		if (!(*block)->is_of_boot)
			tell_once(symbol, &of_test, "entered", out);
	}
	table_free(&of_test);
}

struct block_runs *sites_add_block(const struct translation *translation, size_t own_count)
{
	struct block_runs *const block = allocate(1, sizeof *block + translation->count);
	uint64_t address = qemu_plugin_insn_vaddr(translation->instructions[0]);

	block->first = address;
	block->own_count = own_count;
	for (size_t i = 1; i < translation->count; i++) {
		const uint64_t next = qemu_plugin_insn_vaddr(translation->instructions[i]);

		block->steps[i - 1] = "0123456789abcdef"[(next - address) % 16];
		address = next;
	}
	return *APPEND(blocks, block_count) = block;
}

uint32_t sites_frame(uint32_t from, uint32_t node, uint64_t site)
{
	if (node != ROOT && frames[from].node == nodes[node].parent)
		return frame_below(from, node, is_in_kernel(site) && from != ROOT ? site : 0);
	while (from != ROOT && frames[from].node != node && frames[from].node != nodes[node].parent)
		from = frames[from].parent;
	/* What is left is a return, or a node that the task did not call, such as an IPI. */
	return frames[from].node == node ? from : frame_below(from, node, 0);
}

struct origin sites_origin_in(struct origin origin, uint32_t node)
{
	while (origin.frame != ROOT && frames[origin.frame].node != node)
		origin = (struct origin){frames[origin.frame].site, frames[origin.frame].parent};
	return origin;
}

static void write_site(uint64_t address, const char *steps, const char *key, uint64_t figure,
		       struct writer *out)
{
	writer_begin(out, "site");
	writer_whole(out, "at", address);
	writer_text(out, "steps", steps[0] != '\0' ? steps : NULL);
	if (figure > 0)
		writer_whole(out, key, figure);
	writer_end(out);
}

void sites_charge_transfers(struct origin origin, uint64_t transfers, struct writer *out)
{
	if (origin.address == 0 || transfers == 0)
		return;
	frames[origin.frame].count += transfers;
	write_site(origin.address, "", "count", transfers, out);
}

static void report_block(struct block_runs *block, uint64_t count, struct writer *out)
{
	const bool is_whole = block->own_count > strlen(block->steps);

	write_site(block->first, block->steps, "count", is_whole ? count : 0, out);
	if (is_whole || block->own_count == 0 || count == 0)
		return;

	char *const steps = text_format("%.*s", (int)block->own_count - 1, block->steps);

	write_site(block->first, steps, "count", count, out);
	free(steps);
}

/* A recursive call is part of the one above it. */
static bool is_outermost(const struct call_frame *frame)
{
	for (uint32_t above = frame->parent; above != ROOT; above = frames[above].parent)
		if (frames[above].site == frame->site)
			return false;
	return true;
}

static void report_calls(double counted_share, struct writer *out)
{
	struct table table = {0};
	struct call_frame *sums = NULL;
	size_t sum_count = 0;

	for (size_t i = 1; i < frame_count; i++)
		if (frames[i].count > 0 && nodes[frames[i].node].party == PARTY_DEFERRED)
			frames[i].count = (uint64_t)((double)frames[i].count * counted_share + 0.5);
	for (struct call_frame *frame = frames + frame_count - 1; frame > frames; frame--) {
		frames[frame->parent].count += frame->count;
		if (frame->count == 0 || frame->site == 0 || !is_outermost(frame))
			continue;

		const size_t position = table_position(&table, frame->site, 0);

		if (position >= sum_count)
			APPEND(sums, sum_count)->site = frame->site;
		sums[position].count += frame->count;
	}
	for (size_t i = 0; i < sum_count; i++)
		write_site(sums[i].site, "", "below", sums[i].count, out);
	table_free(&table);
	free(sums);
}

void sites_report(enum metric unit, double counted_share, struct writer *out)
{
	for (size_t i = 0; i < block_count; i++) {
		const uint64_t *const runs = blocks[i]->by_party;
		const uint64_t count =
			runs[PARTY_LOOPS] +
			(uint64_t)((double)runs[PARTY_DEFERRED] * counted_share + 0.5);

		if (runs[PARTY_LOOPS] + runs[PARTY_DEFERRED] > 0)
			report_block(blocks[i], unit == METRIC_INSTRUCTIONS ? count : 0, out);
	}
	report_calls(counted_share, out);
}

void sites_forget(void)
{
	for (size_t i = 0; i < block_count; i++)
		memset(blocks[i]->by_party, 0, sizeof blocks[i]->by_party);
	for (size_t i = 0; i < frame_count; i++)
		frames[i].count = 0;
}
