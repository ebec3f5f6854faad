#include "plugin/slice.h"

#include <stdlib.h>

static enum metric unit = METRIC_INSTRUCTIONS;
static uint64_t open_copies;
static uint64_t copies;
static uint64_t copies_cpus; /* a bit for each CPU on which one began */

static void begin(enum metric next)
{
	unit = next;
	open_copies = copies = copies_cpus = 0;
	cpus_enter(PHASE_REST, unit);
	cpus_take_time();
	tree_forget();
	sites_forget();
	masking_forget();
	if (unit == METRIC_TRANSFERS)
		accesses_forget();
}

static uint64_t bits_in(uint64_t mask)
{
	uint64_t bits = 0;

	for (; mask != 0; mask &= mask - 1)
		bits++;
	return bits;
}

static void report(const char *text, const struct symbols *symbols, struct writer *out)
{
	char *rest = NULL;
	const uint64_t loops = strtoull(text, &rest, 10);
	const uint64_t all_loops = strtoull(rest, NULL, 10);

	cpus_enter(PHASE_REST, unit);

	const struct window_time time = cpus_take_time();
	const struct hottest hottest = unit == METRIC_TRANSFERS
					       ? sharing_report(loops, symbols, out)
					       : (struct hottest){.is_known = true};
	const double counted_share = all_loops > loops ? (double)loops / (double)all_loops : 1;

	sites_report_functions(symbols, out);
	sites_report(unit, counted_share, out);
	tree_report(unit, counted_share, symbols->end_of_code != 0, out);
	writer_whole(out, "executed", time.executed << ICOUNT_SHIFT);
	if (unit == METRIC_INSTRUCTIONS)
		masking_report(out);
	if (unit == METRIC_CROSSINGS)
		writer_whole(out, METRIC_TABLE[METRIC_IDLE].name, time.idle << ICOUNT_SHIFT);
	if (unit == METRIC_TRANSFERS)
		writer_whole(out, METRIC_TABLE[METRIC_HOTTEST_LINE].name, hottest.line);
	for (size_t i = 0; i < NEXT_LINES && unit == METRIC_TRANSFERS; i++)
		writer_whole(out, METRIC_TABLE[METRIC_NEXT_LINE + i].name,
			     hottest.true_lines[1 + i]);
	if (unit == METRIC_TRANSFERS && symbols->end_of_code != 0)
		writer_whole(out, METRIC_TABLE[METRIC_HOTTEST_LOCK].name, hottest.lock);
	if (!hottest.is_known)
		writer_text(out, RECORD_TEXT_KEY,
			    "it touches more cache lines than can be followed");
	else if (unit == METRIC_TRANSFERS && bits_in(copies_cpus) < copies)
		writer_text(out, RECORD_TEXT_KEY,
			    "its copies were not seen on a CPU each (a QEMU from 10.0 on must be "
			    "built with modules to tell them apart)");
	writer_end(out);
}

void slice_take_mark(unsigned cpu, enum mark_kind kind, const char *text,
		     const struct symbols *symbols, struct writer *out)
{
	if (kind == MARK_UNIT) {
		begin(metric_of_unit(text));
	} else if ((kind == MARK_LEAD_IN && phase == PHASE_REST) ||
		   (kind == MARK_CLOSE && open_copies > 0 && --open_copies == 0)) {
		cpus_enter(PHASE_AROUND, unit);
	} else if (kind == MARK_OPEN) {
		copies++;
		copies_cpus |= UINT64_C(1) << cpu;
		if (open_copies++ == 0)
			cpus_enter(PHASE_OPEN, unit);
	} else if (kind == MARK_WAIT || kind == MARK_GO) {
		cpus_set_waiting(cpu, kind == MARK_WAIT);
	} else if (kind == MARK_SLICE) {
		report(text, symbols, out);
	}
}
