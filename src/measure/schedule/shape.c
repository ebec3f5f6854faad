#include "measure/schedule/internal.h"

#include "base/number.h"

enum {
	FEWEST_LOOPS = 10, /* for each copy in a slice */
	LEAD_IN_SHARE = 10,
	TAIL_SHARE = 40,
	CLOSE_DIVISOR = 8,
};

/* Both are for each copy on a CPU. The scheduler's load tracking has a half-life of 32 ms, and
 * a waiting copy gets its turn only every few ticks. */
#define SETTLED_SLICE_NS (60 * NS_PER_MS)
#define TURN_FOR_ALL_NS (20 * NS_PER_MS)

/* A sample in one piece has no second slice for a copy that the host held up. */
#define WHOLE_TURN_FOR_ALL_NS (200 * NS_PER_MS)

/* A fresh process starts on its parent's CPU, and the scheduler takes a few ticks to move it.
 * Until then context1 runs several times faster than it does for good. A lone process has nobody to
 * be moved away from. */
#define WARM_UP_NS (32 * NS_PER_MS)

/* The lead-in of a shared slice must let idle CPUs wake, and each copy needs its request. */
#define SHORTEST_SHARED_NS (2500 * NS_PER_US)
#define SHARED_NS_FOR_EACH (250 * NS_PER_US)

/* A CPU that has been idle for some milliseconds wakes slowly for tens more, at least under a
 * hypervisor. In slices of 25 ms, context1 lost up to 14% by that. */
#define AWAKE_SLICE_NS (250 * NS_PER_MS)

#define LONGEST_LEAD_IN_NS (50 * NS_PER_MS)

static uint64_t copies_per_cpu(const struct shape_input *input)
{
	return (input->copies + input->cpus - 1) / input->cpus;
}

static struct shape with_ends(const struct shape_input *input, uint64_t slices, uint64_t slice_ns)
{
	const uint64_t lead_in_ns =
		least(slice_ns / LEAD_IN_SHARE, LONGEST_LEAD_IN_NS * copies_per_cpu(input));
	const uint64_t warm_up_ns = input->one_process && input->copies == 1 ? 0 : WARM_UP_NS;

	return (struct shape){
		.slices = slices,
		.slice_ns = slice_ns,
		.joined = 1,
		.lead_in_ns = lead_in_ns,
		.first_lead_in_ns = greatest(lead_in_ns, least(warm_up_ns, slices * slice_ns / 3)),
		.tail_ns = input->copies > 1 ? lead_in_ns * LEAD_IN_SHARE / TAIL_SHARE : 0,
	};
}

/* Noise changes within milliseconds, so the halves of a pair lie closer than a run's slices. Copies
 * that have to share CPUs need the scheduler to settle all the same. */
static uint64_t usual_slice_ns(const struct shape_input *input)
{
	const uint64_t close_ns = input->own_slice_ns / CLOSE_DIVISOR;

	if (input->copies == 1)
		return input->is_close ? close_ns : input->own_slice_ns;
	if (input->is_close && copies_per_cpu(input) == 1)
		return greatest(close_ns,
				greatest(SHORTEST_SHARED_NS, input->copies * SHARED_NS_FOR_EACH));
	return greatest(2 * input->own_slice_ns, copies_per_cpu(input) * SETTLED_SLICE_NS);
}

/* `ab` keeps both CPUs awake, and so do copies that fill the machine. */
static bool needs_long_slices(const struct shape_input *input)
{
	return input->wakes_other_cpu && input->slice_ns == 0 && !input->is_close &&
	       (input->copies == 1 || input->copies < input->cpus);
}

static struct shape joined_shape(const struct shape_input *input, uint64_t slices,
				 uint64_t sample_ns)
{
	const uint64_t long_slices = least(greatest(sample_ns / AWAKE_SLICE_NS, 1), slices);
	const uint64_t joined = slices / long_slices;
	struct shape shape =
		with_ends(input, long_slices * joined, sample_ns / (long_slices * joined));

	shape.joined = joined;
	shape.lead_in_ns = shape.first_lead_in_ns = least(LONGEST_LEAD_IN_NS, sample_ns / 2);
	return shape;
}

struct shape shape_for(const struct shape_input *input)
{
	if (input->one_loop)
		return (struct shape){
			.slices = 1, .slice_ns = greatest(input->loop_ns, 1), .joined = 1};

	const uint64_t crowd = copies_per_cpu(input);
	const uint64_t enough_loops_ns = FEWEST_LOOPS * input->loop_ns;
	const uint64_t turn_ns = input->unsliced ? WHOLE_TURN_FOR_ALL_NS : TURN_FOR_ALL_NS;
	const uint64_t sample_ns =
		greatest(greatest(input->sample_ns,
				  greatest(enough_loops_ns, input->fewest_loops * input->loop_ns)),
			 input->copies > 1 ? crowd * turn_ns : 0);
	const uint64_t wanted_ns = greatest(
		input->slice_ns > 0 ? input->slice_ns : usual_slice_ns(input), enough_loops_ns);
	const uint64_t slices =
		input->unsliced ? 1 : greatest(sample_ns / greatest(wanted_ns, 1), 1);
	struct shape shape = needs_long_slices(input)
				     ? joined_shape(input, slices, sample_ns)
				     : with_ends(input, slices, sample_ns / slices);

	shape.stretched = sample_ns > input->sample_ns;
	return shape;
}

struct shape shape_of_pilot(const struct shape_input *input)
{
	return with_ends(input, 1, copies_per_cpu(input) * TURN_FOR_ALL_NS);
}

uint64_t shape_turn_ns(const struct shape *shape)
{
	return shape->slice_ns + (shape->lead_in_ns + shape->tail_ns) / greatest(shape->joined, 1);
}
