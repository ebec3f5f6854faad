#include "measure/schedule/shape.h"

#include "base/number.h"

enum {
	FEWEST_LOOPS = 10, /* for each copy in a slice */
	LEAD_IN_SHARE = 10,
	TAIL_SHARE = 40,
};

/* Both are for each copy on a CPU. The scheduler's load tracking has a half-life of 32 ms, and
 * a waiting copy gets its turn only every few ticks. */
#define SETTLED_SLICE_NS (60 * NS_PER_MS)
#define TURN_FOR_ALL_NS (20 * NS_PER_MS)

/* A sample in one piece has no second slice for a copy that the host held up. */
#define WHOLE_TURN_FOR_ALL_NS (200 * NS_PER_MS)

/* A fresh process starts on its parent's CPU, and the scheduler takes a few ticks to move it.
 * Until then context1 runs several times faster than it does for good. */
#define WARM_UP_NS (32 * NS_PER_MS)

#define LONGEST_LEAD_IN_NS (50 * NS_PER_MS)

static uint64_t copies_per_cpu(const struct demand *demand)
{
	return (demand->copies + demand->cpus - 1) / demand->cpus;
}

static struct shape with_ends(const struct demand *demand, uint64_t slices, uint64_t slice_ns)
{
	const uint64_t lead_in_ns =
		least(slice_ns / LEAD_IN_SHARE, LONGEST_LEAD_IN_NS * copies_per_cpu(demand));

	return (struct shape){
		.slices = slices,
		.slice_ns = slice_ns,
		.lead_in_ns = lead_in_ns,
		.first_lead_in_ns = greatest(lead_in_ns, least(WARM_UP_NS, slices * slice_ns / 3)),
		.tail_ns = demand->copies > 1 ? lead_in_ns * LEAD_IN_SHARE / TAIL_SHARE : 0,
	};
}

struct shape shape_for(const struct demand *demand)
{
	if (demand->one_loop)
		return (struct shape){.slices = 1, .slice_ns = greatest(demand->loop_ns, 1)};

	const uint64_t crowd = copies_per_cpu(demand);
	const uint64_t enough_loops_ns = FEWEST_LOOPS * demand->loop_ns;
	const uint64_t turn_ns = demand->unsliced ? WHOLE_TURN_FOR_ALL_NS : TURN_FOR_ALL_NS;
	const uint64_t sample_ns = greatest(greatest(demand->sample_ns, enough_loops_ns),
					    demand->copies > 1 ? crowd * turn_ns : 0);
	const uint64_t own_ns =
		demand->copies > 1 ? greatest(2 * demand->own_slice_ns, crowd * SETTLED_SLICE_NS)
				   : demand->own_slice_ns;
	const uint64_t wanted_ns =
		greatest(demand->slice_ns > 0 ? demand->slice_ns : own_ns, enough_loops_ns);
	const uint64_t slices =
		demand->unsliced ? 1 : greatest(sample_ns / greatest(wanted_ns, 1), 1);
	struct shape shape = with_ends(demand, slices, sample_ns / slices);

	shape.stretched = sample_ns > demand->sample_ns;
	return shape;
}

struct shape shape_of_pilot(const struct demand *demand)
{
	return with_ends(demand, 1, copies_per_cpu(demand) * TURN_FOR_ALL_NS);
}

uint64_t shape_turn_ns(const struct shape *shape)
{
	return shape->lead_in_ns + shape->slice_ns + shape->tail_ns;
}
