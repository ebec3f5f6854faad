#include "agent/agent.h"

#include "agent/timers.h"
#include "base/base.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PINNED_DIVISOR = 3, LEAD_IN_SHARE = 10 };

#define SHORTEST_PINNED_NS NS_PER_MS

/* A chunk this much worse than another cannot be quiet, and is not worth its bytes. */
static const float HOPELESS = 1.05F;

/* /proc/stat is slow to read on a large machine, so it is left alone where nothing is stolen. */
static bool has_steal;

const struct cores *cycles_cores(void)
{
	static struct cores cores;

	if (cores.cpus == NULL)
		cores = platform_cores();
	return &cores;
}

uint64_t cycles_clock_step_ns(void)
{
	static uint64_t step_ns = UINT64_MAX;

	if (step_ns == UINT64_MAX)
		step_ns = find_clock_step_ns();
	return step_ns;
}

static void look_for_steal(void)
{
	const struct steal steal = platform_read_steal();

	for (size_t cpu = 0; cpu < steal.count; cpu++)
		has_steal |= steal.ns[cpu] > 0;
	free(steal.ns);
}

static bool exchange_pinned(struct group *group, struct group *pinned, struct request request)
{
	if (group_exchange(pinned, request))
		return true;
	/* A test that needs two CPUs has no cycles. */
	if (!pinned->skipped)
		group_fail(group, pinned->failure);
	group_end(pinned);
	return false;
}

void cycles_begin(struct group *group, struct launch launch, uint64_t round)
{
	const struct cores *const cores = cycles_cores();

	look_for_steal();
	if (cores->count == 0 || cycles_clock_step_ns() > 0 || group->is_unsliced ||
	    (group->is_probed && !cores->has_others)) {
		launch_free(&launch);
		return;
	}
	launch.is_pinned = true;
	exchange_pinned(
		group, group_start(launch),
		(struct request){.kind = REQUEST_SET_UP, .cpu = cores->cpus[round % cores->count]});
}

static struct steal steal_if(bool wanted)
{
	return wanted && has_steal ? platform_read_steal() : (struct steal){0};
}

/* Takes over `before`. The lead-in had its share of what was stolen since `start`. */
static struct probed probed_by(const struct group *group, struct steal before, uint64_t start)
{
	const uint64_t elapsed_ns = clock_now_ns() - start;
	const struct steal after = steal_if(true);
	struct probed probed = {group->copies[0].reply.tally, .is_pinned = group->launch.is_pinned};
	const size_t cpu = (size_t)probed.tally.cpu;

	if (before.ns != NULL && after.ns != NULL && cpu < least(before.count, after.count) &&
	    after.ns[cpu] > before.ns[cpu])
		probed.stolen_ns = (uint64_t)((double)(after.ns[cpu] - before.ns[cpu]) *
					      (double)probed.tally.ns /
					      (double)greatest(elapsed_ns, probed.tally.ns));
	free(before.ns);
	free(after.ns);
	return probed;
}

static struct request pinned_slice(uint64_t slice_ns)
{
	/* With two kinds of core every test has a pinned copy, and they share the same time. */
	const uint64_t divisor = PINNED_DIVISOR * (cycles_cores()->has_others ? UINT64_C(2) : 1);
	const uint64_t length_ns = greatest(slice_ns / divisor, SHORTEST_PINNED_NS);
	const uint64_t start = clock_now_ns();
	const uint64_t open = start + length_ns / LEAD_IN_SHARE;

	return (struct request){.kind = REQUEST_SLICE_PINNED,
				.cpu = -1,
				.window = {start, open, open + length_ns, open + length_ns}};
}

bool cycles_run_pinned(struct group *group, uint64_t slice_ns, struct probed *probed)
{
	struct group *const pinned = group_find(group->launch.test, true);

	if (pinned == NULL)
		return true;

	const struct steal before = steal_if(true);
	const struct request slice = pinned_slice(slice_ns);

	if (exchange_pinned(group, pinned, slice))
		*probed = probed_by(pinned, before, slice.window.start);
	else
		free(before.ns);
	return group->failure[0] == '\0';
}

bool cycles_exchange(struct group *group, struct request slice, bool with_pinned,
		     struct probed *probed)
{
	const bool is_own = group_find(group->launch.test, true) == NULL && group->is_probed &&
			    slice.kind == REQUEST_SLICE_ALONE;
	const struct steal before = steal_if(is_own);

	*probed = (struct probed){0};
	if (!group_exchange(group, slice)) {
		free(before.ns);
		return false;
	}
	if (is_own)
		*probed = probed_by(group, before, slice.window.start);
	return !with_pinned ||
	       cycles_run_pinned(group, slice.window.close - slice.window.open, probed);
}

static bool is_of_our_kind(int32_t cpu)
{
	const struct cores *const cores = cycles_cores();
	bool found = !cores->has_others;

	for (size_t i = 0; i < cores->count; i++)
		found |= cores->cpus[i] == cpu;
	return found;
}

static char *chunk_list(const struct chunk chunks[MOST_CHUNKS])
{
	float calmest = 0;
	char *list = NULL;

	for (const struct chunk *chunk = chunks; chunk < chunks + MOST_CHUNKS; chunk++)
		if (chunk->loops > 0 && (calmest == 0 || chunk->contention < calmest))
			calmest = chunk->contention;
	for (const struct chunk *chunk = chunks; chunk < chunks + MOST_CHUNKS; chunk++) {
		if (chunk->loops == 0 || chunk->contention > calmest * HOPELESS)
			continue;

		join_take(&list, ",",
			  text_format("%" PRIu64 ":%" PRIu64 ":%" PRIu64 ":%.5g:%.4g", chunk->loops,
				      chunk->ns, chunk->stall_ns, chunk->narrow_ns,
				      chunk->contention));
	}
	return list;
}

bool cycles_are_sound(const struct probed *probed)
{
	return probed->tally.contention > 0 && cycles_clock_step_ns() == 0 &&
	       is_of_our_kind(probed->tally.first_cpu) && is_of_our_kind(probed->tally.cpu);
}

void cycles_write(const struct probed *probed, struct writer *out)
{
	const struct tally *const tally = &probed->tally;

	if (!cycles_are_sound(probed))
		return;

	char *const contention = text_format("%.4g", tally->contention);
	char *const chunks = chunk_list(tally->chunks);

	if (probed->is_pinned) {
		writer_whole(out, "pinned_cpu", (uint64_t)tally->cpu);
		writer_whole(out, "pinned_ns", tally->ns);
	}
	writer_text(out, "contention", contention);
	writer_whole(out, "stalled_ns", tally->stall_ns);
	if (probed->stolen_ns > 0)
		writer_whole(out, "stolen_ns", probed->stolen_ns);
	writer_text(out, "chunks", chunks);
	free(contention);
	free(chunks);
}
