/* What the probes saw in a slice, and what they read on a quiet CPU. See docs/methods.md. */
#include "model/run/reader.h"

#include "base/number.h"
#include "model/loop_protocol.h"
#include "stats/order.h"

#include <stdlib.h>
#include <string.h>

enum { LOOPS, NS, STALL_NS, NARROW_NS, CONTENTION, CHUNK_FIGURES };

/* The quiet value is that of the third calmest chunk, or of the calmest thousandth. */
enum { FEWEST_CALMEST = 3, CALMEST_SHARE = 1000, BEST_PROBE_SHARE = 100 };

/* The luckiest single probe beats a quiet slice's mean by the jitter of the clock, and no more. */
static const double LUCK_OF_ONE_PROBE = 0.05;

/* Far beyond any machine, and well within a float. */
static const double MOST_CHUNK_FIGURE = 1e14;
static const double LEAST_CHUNK_FIGURE = 1e-3;

static bool is_figure(double value)
{
	return value >= LEAST_CHUNK_FIGURE && value <= MOST_CHUNK_FIGURE;
}

static bool add_chunk(struct series *series, struct slice_totals *totals,
		      const double figures[CHUNK_FIGURES])
{
	size_t held = series->chunk_count + totals->chunk_count;

	if (!is_figure(figures[LOOPS]) || !is_figure(figures[NS]) ||
	    !is_figure(figures[NARROW_NS]) || !is_figure(figures[CONTENTION]) ||
	    figures[STALL_NS] >= figures[NS])
		return false;

	const double multiply_ns = figures[NARROW_NS] / PROBE_MULTIPLIES;

	totals->chunk_count++;
	*APPEND(series->chunks, held) = (struct probed_chunk){
		.sample = (uint32_t)series->sample_count,
		.contention = (float)figures[CONTENTION],
		.multiplies = figures[NS] / figures[LOOPS] / multiply_ns,
		.multiply_ns = multiply_ns,
		.stall_share = (float)(figures[STALL_NS] / figures[NS]),
	};
	return true;
}

/* Figures are parted by colons, and chunks by commas. */
static bool take_chunks(const char *list, struct series *series, struct slice_totals *totals)
{
	double figures[CHUNK_FIGURES];
	char word[32];

	for (int figure = 0;; figure = (figure + 1) % CHUNK_FIGURES) {
		const size_t length = strcspn(list, ":,");
		const bool is_last = figure == CHUNK_FIGURES - 1;

		if (length >= sizeof word || (list[length] == ':') == is_last)
			return false;
		memcpy(word, list, length);
		word[length] = '\0';
		if (!parse_real(word, &figures[figure]) ||
		    (is_last && !add_chunk(series, totals, figures)))
			return false;
		if (list[length] == '\0')
			return true;
		list += length + 1;
	}
}

/* An older kindex recorded only the mean of a slice's probes, and the best of them. */
static void take_whole_slice(struct run_reader *reader, struct record *record,
			     struct series *series, struct slice_totals *totals)
{
	const uint64_t ns = record_whole(record, "ns");
	const double stall_ns = (double)record_within(record, "stall_ns", 0, ns - 1);
	const double narrow_ns = (double)record_within(record, "narrow_ns", 1, UINT64_MAX);
	const double best_wide_ns = (double)record_within(record, "best_wide_ns", 1, UINT64_MAX);
	const double best_narrow_ns =
		(double)record_within(record, "best_narrow_ns", 1, UINT64_MAX);
	struct slice *const slice = &series->slices[series->slice_count - 1];

	if (record->bad_key != NULL)
		return;
	series->is_coarse = true;
	slice->contention = (float)(slice->wide_ns / narrow_ns);
	totals->probed.ns += (double)ns;
	totals->probed.stall_ns += stall_ns;
	add_chunk(series, totals,
		  (const double[]){record_real(record, "loops"), (double)ns - stall_ns, 0,
				   narrow_ns, slice->contention});
	*APPEND(reader->best_probes, reader->best_probe_count) =
		(struct probe_reading){best_wide_ns, best_wide_ns / best_narrow_ns};
}

void reader_take_probes(struct run_reader *reader, struct record *record, struct series *series,
			struct slice_totals *totals)
{
	if (record_find(record, "stall_ns") != NULL) {
		take_whole_slice(reader, record, series, totals);
		return;
	}
	if (record_find(record, "stalled_ns") == NULL)
		return;

	const bool is_pinned = record_find(record, "pinned_ns") != NULL;
	const uint64_t ns = record_within(record, is_pinned ? "pinned_ns" : "ns", 1, UINT64_MAX);
	const double contention = record_real(record, "contention");
	const char *const chunks = record_find(record, "chunks");

	series->is_pinned |= is_pinned;
	totals->probed.ns += (double)ns;
	totals->probed.stall_ns += (double)record_within(record, "stalled_ns", 0, ns - 1);
	if (record_find(record, "stolen_ns") != NULL)
		totals->probed.stolen_ns += (double)record_whole(record, "stolen_ns");
	if (!is_figure(contention))
		record->bad_key = "contention";
	else if (!is_pinned)
		series->slices[series->slice_count - 1].contention = (float)contention;
	if (chunks != NULL && !take_chunks(chunks, series, totals))
		record->bad_key = "chunks";
}

static int by_wide_time(const void *left, const void *right)
{
	const double first = ((const struct probe_reading *)left)->wide_ns;
	const double second = ((const struct probe_reading *)right)->wide_ns;

	return (first > second) - (first < second);
}

/* A CPU that is never quiet for a whole slice must not pass its least bad slices off as quiet. */
static double best_moment(struct probe_reading *probes, size_t count)
{
	const size_t best_count =
		(size_t)least(greatest(count / BEST_PROBE_SHARE, FEWEST_CALMEST), count);
	double *const contentions = allocate(best_count, sizeof *contentions);

	qsort(probes, count, sizeof *probes, by_wide_time);
	for (size_t i = 0; i < best_count; i++)
		contentions[i] = probes[i].contention;

	const double contention = median_of(contentions, best_count);

	free(contentions);
	return contention * (1 + LUCK_OF_ONE_PROBE);
}

/* It is a constant of the CPU and the probes, so all tests find it together. */
void reader_find_quiet(struct run_reader *reader)
{
	const struct run *const run = reader->run;
	double *contentions = NULL;
	size_t count = 0;

	for (size_t i = 0; run->section_count > 0 && i < run->test_count; i++)
		for (size_t j = 0; j < reader_section(reader)->series[i].chunk_count; j++)
			*APPEND(contentions, count) =
				reader_section(reader)->series[i].chunks[j].contention;
	if (count >= FEWEST_CALMEST) {
		const double calmest =
			nth_smallest(contentions, count,
				     (size_t)greatest(count / CALMEST_SHARE, FEWEST_CALMEST) - 1);
		const double moment =
			reader->best_probe_count > 0
				? best_moment(reader->best_probes, reader->best_probe_count)
				: calmest;

		reader_section(reader)->quiet_contention = moment < calmest ? moment : calmest;
	}
	free(contentions);
	free(reader->best_probes);
	reader->best_probes = NULL;
	reader->best_probe_count = 0;
}
