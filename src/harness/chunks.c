/* A slice that is probed throughout: its stalls, and its calmest chunks. See docs/methods.md. */
#include "harness/harness.h"

#include "base/clock.h"
#include "base/number.h"

enum {
	BATCH_US = 50,
	BATCH_DIVISOR = 100,  /* of a test's own batch, whose calls cost that much more here */
	NARROWS_PER_GAP = 60, /* so that a slow CPU does not spend its time on probes */
	MARKS = 3,
};

#define GAP_NS (250 * NS_PER_US)
#define CHUNK_NS (2 * GAP_NS)
#define PART_NS (3 * NS_PER_MS)

/* No sibling makes a batch this much slower than those before it. */
static const double STALL_FACTOR = 2;
static const double USUAL_STEP = 1.0 / 16;
static const float CLOCK_AGREEMENT = 1.02F;

/* The slice's totals at a probe. */
struct mark {
	uint64_t loops;
	uint64_t ns;
	uint64_t stall_ns;
	float narrow_ns;
	float contention; /* 0 if the probe could not be timed */
};

struct pacer pacer_for_probing(loop_body *run, uint32_t batch_us)
{
	return pacer_with_batches(run, greatest(BATCH_US, batch_us / BATCH_DIVISOR) * NS_PER_US);
}

/* The usual cost steps towards each batch's, and so follows their median. */
static void run_batch(struct pacer *pacer, uint64_t edge, struct mark *totals)
{
	const uint64_t began = pacer->now;
	const uint64_t loops = pacer_run_batch(pacer, edge);
	const uint64_t took = pacer->now - began;
	const double each_ns = (double)took / (double)loops;

	if (pacer->usual_ns == 0 || pacer->usual_ns > STALL_FACTOR * each_ns)
		pacer->usual_ns = each_ns;

	const uint64_t excess_ns =
		took - least(took, (uint64_t)(pacer->usual_ns * (double)loops) + 1);

	if (each_ns > STALL_FACTOR * pacer->usual_ns && excess_ns > pacer->batch_ns / 2)
		totals->stall_ns += excess_ns;
	pacer->usual_ns *= each_ns > pacer->usual_ns ? 1 + USUAL_STEP : 1 - USUAL_STEP;
	totals->loops += loops;
	totals->ns += took;
}

static void run_for(struct pacer *pacer, uint64_t length_ns, uint64_t most_ns, struct mark *totals)
{
	const uint64_t began = pacer->now = clock_now_ns();

	while (pacer->now - began < least(length_ns, most_ns))
		run_batch(pacer, began + most_ns, totals);
}

static void take_probe(struct pacer *pacer, struct mark *mark, struct tally *tally)
{
	const struct probe probe = probe_cpu(pacer);
	const double wide_ns = probe.wide_ns - pacer->clock_ns;
	const double narrow_ns = probe.narrow_ns - pacer->clock_ns;

	tally->mean.wide_ns += probe.wide_ns;
	tally->mean.narrow_ns += probe.narrow_ns;
	mark->narrow_ns = narrow_ns > 0 ? (float)narrow_ns : 0;
	mark->contention = wide_ns > 0 && narrow_ns > 0 ? (float)(wide_ns / narrow_ns) : 0;
}

/* The shortest that ends at the newest mark, which is the first; or zeros, if the clock frequency
 * changed within it. */
static struct chunk newest_chunk(const struct mark marks[MARKS])
{
	struct chunk chunk = {0};
	float slowest_ns = marks[0].narrow_ns;
	float fastest_ns = marks[0].narrow_ns;
	float sum_ns = 0;

	for (int i = 0; i < MARKS && marks[i].contention > 0; i++) {
		slowest_ns = marks[i].narrow_ns > slowest_ns ? marks[i].narrow_ns : slowest_ns;
		fastest_ns = marks[i].narrow_ns < fastest_ns ? marks[i].narrow_ns : fastest_ns;
		sum_ns += marks[i].narrow_ns;
		chunk = (struct chunk){
			.loops = marks[0].loops - marks[i].loops,
			.ns = marks[0].ns - marks[i].ns,
			.stall_ns = marks[0].stall_ns - marks[i].stall_ns,
			.narrow_ns = sum_ns / (float)(i + 1),
			.contention = marks[i].contention > chunk.contention ? marks[i].contention
									     : chunk.contention,
		};
		if (chunk.ns >= CHUNK_NS && slowest_ns <= fastest_ns * CLOCK_AGREEMENT)
			return chunk;
	}
	return (struct chunk){0};
}

struct tally pacer_run_probed(struct pacer *pacer, uint64_t lead_in_ns, uint64_t length_ns)
{
	const uint64_t parts = least(greatest(length_ns / PART_NS, 1), MOST_CHUNKS);
	struct tally tally = {.worked = 1};
	struct mark marks[MARKS] = {{0}};
	double probes = 1;
	bool timed = true;

	run_for(pacer, lead_in_ns, lead_in_ns, &(struct mark){0});
	take_probe(pacer, marks, &tally);
	while (marks[0].ns < length_ns) {
		/* Chunks are picked by their probes, and never by their own speed. */
		struct chunk *const calmest = &tally.chunks[marks[0].ns * parts / length_ns];

		for (int i = MARKS - 1; i > 0; i--)
			marks[i] = marks[i - 1];
		run_for(pacer, greatest(GAP_NS, NARROWS_PER_GAP * (uint64_t)marks[0].narrow_ns),
			length_ns - marks[0].ns, marks);
		take_probe(pacer, marks, &tally);
		probes++;
		timed &= marks[0].contention > 0;

		const struct chunk chunk = newest_chunk(marks);

		if (chunk.loops > 0 &&
		    (calmest->loops == 0 || chunk.contention < calmest->contention))
			*calmest = chunk;
	}
	tally.loops = (double)marks[0].loops;
	tally.ns = marks[0].ns;
	tally.stall_ns = marks[0].stall_ns;
	tally.mean.wide_ns /= probes;
	tally.mean.narrow_ns /= probes;
	if (timed)
		tally.contention = (tally.mean.wide_ns - pacer->clock_ns) /
				   (tally.mean.narrow_ns - pacer->clock_ns);
	return tally;
}
