/* The life of one sample: its set-up, its slices and its end. */
#include "agent/agent.h"

#include "agent/group.h"
#include "agent/timers.h"
#include "base/base.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/histogram.h"
#include "base/number.h"
#include "base/platform/marks.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "model/catalog.h"
#include "model/loop_protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A group that fails is reported once and ended; later requests for it find nothing to do. */
static void give_up(struct agent *agent, struct group *group)
{
	writer_begin(&agent->out, group->skipped ? "skip" : "failure");
	writer_text(&agent->out, "test", group->launch.test);
	writer_text(&agent->out, "text", group->failure);
	writer_end(&agent->out);
	group_end(group);
}

bool sample_exchange(struct agent *agent, struct group *group, struct request request)
{
	if (group == NULL)
		return false;
	if (group_exchange(group, request))
		return true;
	give_up(agent, group);
	return false;
}

/* For a test that is no command, the set-up of an empty one does that. */
static bool prepare_sample(struct agent *agent, struct record *request)
{
	struct launch launch = launch_from(agent->folder, request, 1);

	free(launch.program);
	launch.program = text_format("%s/" COMMAND_TEST, agent->folder);
	launch.command = text_copy(":");
	launch.timeout_ns = record_whole(request, "prepare_timeout_ns");
	launch.beyond_index = true;

	struct group *const group = group_start(launch);

	if (!sample_exchange(agent, group, (struct request){.kind = REQUEST_SET_UP, .cpu = -1}))
		return false;
	group_end(group);
	return true;
}

void sample_start(struct agent *agent, struct record *request)
{
	MARK(MARK_SAMPLE);
	if (record_find(request, "prepare") != NULL && record_find(request, "command") == NULL &&
	    !prepare_sample(agent, request))
		return;

	const struct launch launch =
		launch_from(agent->folder, request, record_whole(request, "copies"));

	if (launch.beyond_index && init_is_due())
		platform_raise_loopback();
	if (launch.beyond_index && environment_text("UB_TMPDIR") != NULL)
		mkdir(scratch_folder(), 0777); /* if that fails, a test that needs it says so */

	struct group *const group = group_start(launch);

	const int32_t cpu = launch.is_apart && launch.workers == launch.copies ? CPU_OF_COPY : -1;

	if (!sample_exchange(agent, group, (struct request){.kind = REQUEST_SET_UP, .cpu = cpu}))
		return;

	const struct readiness readiness = group->copies[0].reply.readiness;

	/* No probe can vouch for a whole run of a command. */
	group->is_probed = readiness.is_probed && !launch_runs_whole(&launch);
	group->is_unsliced = readiness.is_unsliced;
	group->has_latencies = readiness.has_latencies && !launch.is_apart;
	placement_begin(group);
	if (record_find(request, "cycles") != NULL && !group->has_latencies)
		cycles_begin(group, launch_from(agent->folder, request, 1),
			     record_whole(request, "cycles"));
}

static uint64_t sleep_tick_ns(void)
{
	static uint64_t tick_ns = UINT64_MAX;

	if (tick_ns == UINT64_MAX)
		tick_ns = find_sleep_tick_ns();
	return tick_ns;
}

static struct request slice_request(const struct group *group, struct record *request)
{
	const bool shared = group->copy_count > 1;
	struct window window = window_for(group->copy_count, 0, 0, 0, 0);

	if (record_find(request, "loops") != NULL)
		return counting_begin_slice(group, request);
	/* Each copy stops at its first loop boundary. */
	if (launch_runs_whole(&group->launch))
		return (struct request){
			.kind = REQUEST_SLICE_ALONE,
			.cpu = -1,
			.window = {window.start, window.start, window.start + 1, window.start + 1}};
	window = window_for(group->copy_count, shared ? sleep_tick_ns() : 0,
			    record_whole(request, "lead_in_ns"), record_whole(request, "ns"),
			    record_whole(request, "tail_ns"));
	return (struct request){
		.kind = shared ? REQUEST_SLICE_SHARED : REQUEST_SLICE_ALONE,
		.cpu = record_find(request, "cpu") != NULL
			       ? (int32_t)record_within(request, "cpu", 0, INT32_MAX)
			       : -1,
		.window = window};
}

static struct tally total_tally(const struct group *group)
{
	struct tally total = group->copies[0].reply.tally;

	for (size_t i = 1; i < group->copy_count; i++) {
		total.loops += group->copies[i].reply.tally.loops;
		total.lead_in_loops += group->copies[i].reply.tally.lead_in_loops;
		total.ns += group->copies[i].reply.tally.ns;
		total.mean.wide_ns += group->copies[i].reply.tally.mean.wide_ns;
		total.suspended |= group->copies[i].reply.tally.suspended;
	}
	total.ns /= group->copy_count; /* they differ only for a command */
	total.mean.wide_ns /= (double)group->copy_count;
	return total;
}

static void write_slice(struct writer *out, const struct group *group, uint64_t at_ns,
			const struct tally *tally, const struct probed *probed)
{
	writer_begin(out, "slice");
	writer_text(out, "test", group->launch.test);
	writer_whole(out, "at_ns", at_ns);
	writer_whole(out, "wide_ns",
		     cycles_clock_step_ns() == 0 ? (uint64_t)tally->mean.wide_ns : 0);
	if (group->is_probed && tally->contention > 0 && tally->cpu >= 0)
		writer_whole(out, "cpu", (uint64_t)tally->cpu);
	cycles_write(probed, out);
	placement_write(group, out);
	writer_real(out, "loops", tally->loops);
	writer_whole(out, "ns", tally->ns);
	writer_end(out);
}

/* A second run of a command needs its own --prepare, and its own CPU times. */
static struct group *make_ready_again(struct agent *agent, struct group *group)
{
	if (!launch_is_users(&group->launch))
		return group;
	group = group_restart(group);
	return sample_exchange(agent, group, (struct request){.kind = REQUEST_SET_UP, .cpu = -1})
		       ? group
		       : NULL;
}

static uint64_t idle_copies(const struct group *group)
{
	uint64_t idle = 0;

	for (size_t i = 0; i < group->copy_count; i++)
		idle += !group->copies[i].worked;
	return idle;
}

static bool is_too_fast(const struct tally *total, size_t copies)
{
	static const double SHORTEST_LOOP_NS = 0.02;

	return (double)total->ns * (double)copies < total->loops * SHORTEST_LOOP_NS;
}

void sample_run_slice(struct agent *agent, struct record *request)
{
	enum { MOST_ATTEMPTS = 10, MOST_FOR_IDLE_COPIES = 3 };
	struct group *group = group_find(record_name(request, "test"), false);

	/* A slice that was suspended timed the suspension, so it is run again. */
	for (int attempt = 1; group != NULL; attempt++) {
		const uint64_t resumptions = watch_resumptions();
		const struct request slice = slice_request(group, request);
		struct probed probed;

		if (!cycles_exchange(group, slice, record_find(request, "unpinned") == NULL,
				     &probed)) {
			give_up(agent, group);
			return;
		}

		const struct tally total = total_tally(group);

		if (total.suspended || probed.tally.suspended ||
		    watch_resumptions() != resumptions) {
			writer_simple(&agent->out, "suspension", "test", group->launch.test);
			group = make_ready_again(agent, group);
			if (group != NULL && attempt == MOST_ATTEMPTS)
				group_fail(group, "it was suspended in every attempt at a slice");
			continue;
		}
		if (slice.loops == 0 && is_too_fast(&total, group->copy_count)) {
			group_fail(group, EMPTY_LOOP);
			give_up(agent, group);
			return;
		}
		for (size_t i = 0; i < group->copy_count; i++)
			group->copies[i].worked |= group->copies[i].reply.tally.worked != 0;
		write_slice(&agent->out, group, slice.window.open, &total, &probed);
		if (slice.loops > 0)
			counting_end_slice(&total);
		/* A host can take a CPU for a whole slice. That one counts, and another follows. */
		if (idle_copies(group) == 0 || attempt >= MOST_FOR_IDLE_COPIES)
			return;
	}
}

/* One that was suspended is left out, since the others are enough. */
void sample_run_pinned_slice(struct agent *agent, struct record *request)
{
	struct group *const group = group_find(record_name(request, "test"), false);
	const uint64_t resumptions = watch_resumptions();
	struct probed probed = {0};

	if (group != NULL && !cycles_run_pinned(group, record_whole(request, "ns"), &probed)) {
		give_up(agent, group);
	} else if (group != NULL && cycles_are_sound(&probed) && !probed.tally.suspended &&
		   watch_resumptions() == resumptions) {
		writer_begin(&agent->out, "pinned");
		writer_text(&agent->out, "test", group->launch.test);
		cycles_write(&probed, &agent->out);
		writer_end(&agent->out);
	}
}

/* False if the group has failed. */
static bool tell_latencies(struct agent *agent, struct group *group)
{
	for (uint64_t first = 0; first < HISTOGRAM_BUCKETS; first += PAGE_BUCKETS) {
		uint64_t max_ns = 0;
		char *list = NULL;

		if (!sample_exchange(agent, group,
				     (struct request){REQUEST_LATENCIES, .loops = first}))
			return false;
		for (size_t bucket = 0; bucket < PAGE_BUCKETS; bucket++) {
			uint64_t count = 0;

			for (size_t i = 0; i < group->copy_count; i++) {
				count += group->copies[i].reply.page.counts[bucket];
				max_ns = greatest(max_ns, group->copies[i].reply.page.max_ns);
			}
			if (count > 0)
				join_take(&list, ",",
					  text_format("%" PRIu64 ":%" PRIu64,
						      bucket_ns((size_t)first + bucket), count));
		}
		if (list == NULL)
			continue;
		writer_begin(&agent->out, "latencies");
		writer_text(&agent->out, "test", group->launch.test);
		writer_whole(&agent->out, "max_ns", max_ns);
		writer_text(&agent->out, "list", list);
		writer_end(&agent->out);
		free(list);
	}
	return true;
}

void sample_finish(struct agent *agent, struct record *request)
{
	struct group *const group = group_find(record_name(request, "test"), false);
	struct usage total = {0};

	if ((group != NULL && group->has_latencies && !tell_latencies(agent, group)) ||
	    !sample_exchange(agent, group, (struct request){.kind = REQUEST_FINISH}))
		return;
	for (size_t i = 0; i < group->copy_count; i++) {
		total.loops += group->copies[i].reply.usage.loops;
		total.user_ns += group->copies[i].reply.usage.user_ns;
		total.system_ns += group->copies[i].reply.usage.system_ns;
	}
	writer_begin(&agent->out, "finished");
	writer_text(&agent->out, "test", group->launch.test);
	writer_whole(&agent->out, "idle_copies", idle_copies(group));
	writer_whole(&agent->out, "all_loops", total.loops);
	writer_whole(&agent->out, "user_ns", total.user_ns);
	writer_whole(&agent->out, "system_ns", total.system_ns);
	writer_end(&agent->out);
	group_end(group);
}

void sample_drop(struct agent *agent, struct record *request)
{
	struct group *const group = group_find(record_name(request, "test"), false);

	(void)agent;
	if (group != NULL)
		group_end(group);
}
