/* What a reader must know of the workloads themselves: their files, their tails, and whether a
 * command's time says anything. */
#include "judge/compare/internal.h"

#include "base/text.h"
#include "model/derivations.h"
#include "model/peers.h"

#include <math.h>
#include <stdlib.h>

/* In percent. */
static const double UNMOVED = 1;
static const double MOVED = 2;

/* Of one run of the command, over all of a side's samples. */
struct command_run {
	struct moments ns;
	struct moments busy_ns; /* without what it waits for before or after its work */
	struct moments events[2];
};

static double busy_ns(const struct series *series, const struct sample *sample)
{
	return metric_is_count(series->metric)
		       ? (double)sample->ns -
				 series->counts[METRIC_WAITING] / (double)series->sample_count
		       : (double)(sample->user_ns + sample->system_ns);
}

static struct command_run command_run_of(const struct run_set *side, uint64_t copies)
{
	struct command_run mean = {0};

	for (size_t i = 0; i < side->count; i++) {
		const struct series *const series =
			measured_series(side->runs[i], COMMAND_TEST, copies);

		for (size_t j = 0; series != NULL && j < series->sample_count; j++) {
			moments_add(&mean.ns, (double)series->samples[j].ns);
			moments_add(&mean.busy_ns, busy_ns(series, &series->samples[j]));
			moments_add(&mean.events[0],
				    series->counts[METRIC_SYSCALLS] / (double)series->sample_count);
			moments_add(&mean.events[1],
				    series->counts[METRIC_FAULTS] / (double)series->sample_count);
		}
	}
	return mean;
}

static bool differ_by(double old, double new, double percent)
{
	return 100 * fabs(new - old) > percent * old;
}

/* Its CPU times tell, or else what was counted. */
static bool has_other_work(const struct comparison *comparison, const struct change *command,
			   const struct command_run runs[SIDES], double moved_percent)
{
	const struct change *const end = comparison->changes + comparison->change_count;

	if (is_count(&comparison->kind))
		return fabs(change_percent(command)) > MOVED ||
		       differ_by(runs[OLD].events[0].mean, runs[NEW].events[0].mean, MOVED) ||
		       differ_by(runs[OLD].events[1].mean, runs[NEW].events[1].mean, MOVED);
	for (const struct change *row = comparison->changes; row < end; row++)
		if (row != command && row->copies == command->copies &&
		    text_equal(row->suite, COMMAND_TEST) && row->verdict != VERDICT_SAME &&
		    change_low(row) * change_high(row) > 0 &&
		    100 * fabs(row->estimate.figures[NEW] - row->estimate.figures[OLD]) >
			    moved_percent * command->estimate.figures[OLD])
			return true;
	return false;
}

/* Work that is all in user space, or all in the kernel, moves no CPU time. But a clock ends every
 * run just after one round time, which this gives, or else NAN. */
static double deadline_of(const struct moments *ns)
{
	static const struct {
		double step_ns;
		double start_up_ns;
	} ROUND_TIMES[] = {{1e9, 60e6}, {500e6, 30e6}, {250e6, 15e6}, {100e6, 8e6}};

	for (size_t i = 0; i < COUNT_OF(ROUND_TIMES); i++) {
		const double beyond = fmod(ns->mean, ROUND_TIMES[i].step_ns);
		const double room = ROUND_TIMES[i].start_up_ns + ns->mean / 1000;

		if (beyond > 0 && beyond < fmin(room, ns->mean) &&
		    !(moments_deviation(ns) > room / 2))
			return ns->mean - beyond;
	}
	return NAN;
}

static bool have_one_deadline(const struct moments *old, const struct moments *new)
{
	return fabs(deadline_of(new) - deadline_of(old)) < 1;
}

static void warn_of_fixed_time(struct comparison *comparison, const struct change *command)
{
	/* Fixed work would have moved the time by about as much as its CPU time moved. */
	enum { BEYOND_DOUBT = 5 };
	const struct command_run runs[SIDES] = {
		command_run_of(&comparison->sides[OLD], command->copies),
		command_run_of(&comparison->sides[NEW], command->copies)};
	const double percent = 100 * fabs(runs[NEW].ns.mean / runs[OLD].ns.mean - 1);

	if (run_fact(comparison->sides[OLD].runs[0], OPERATIONS_FACT) == NULL &&
	    (have_one_deadline(&runs[OLD].ns, &runs[NEW].ns) ||
	     (percent < UNMOVED &&
	      (has_other_work(comparison, command, runs, fmax(BEYOND_DOUBT * percent, UNMOVED)) ||
	       have_one_deadline(&runs[OLD].busy_ns, &runs[NEW].busy_ns)))))
		note(&comparison->warnings, (struct note){NOTE_FIXED_TIME, .subject = COMMAND_TEST,
							  .copies = command->copies});
}

static void note_on_files(struct comparison *comparison, const char *fact)
{
	const struct run *const old = comparison->sides[OLD].runs[0];
	const struct run *const new = comparison->sides[NEW].runs[0];
	const struct note files = listing_of_files(new, fact);

	if (files.test_count > 0 && comparison->host_count == 0 &&
	    sides_differ_in(comparison->sides, fact))
		note(&comparison->warnings, (struct note){.kind = NOTE_OTHER_FILE_SYSTEMS});
	if (files.test_count > 0 && !differ_in(old, new, fact))
		note(&comparison->notes, files);
	else
		free(files.tests);
}

/* In most counts it is the timer's tick, and beside the point. */
static void note_on_interrupts(struct comparison *comparison)
{
	const struct note longest[SIDES] = {
		irqs_off_in(comparison->sides[OLD].runs[0], side_name(OLD)),
		irqs_off_in(comparison->sides[NEW].runs[0], side_name(NEW))};
	bool is_wanted = longest[NEW].figures[0] > 2 * longest[OLD].figures[0];

	for (size_t i = 0; i < comparison->change_count; i++)
		is_wanted |= text_equal(comparison->changes[i].suite, LATENCY_SUITE);
	for (int side = OLD; side < SIDES; side++)
		if (is_wanted && longest[OLD].figures[0] > 0 && longest[NEW].figures[0] > 0)
			note(&comparison->notes, longest[side]);
}

static void note_on_tail(struct comparison *comparison, const struct change *change)
{
	if (!change->estimates[METRIC_P99].known)
		note(&comparison->warnings,
		     (struct note){NOTE_NO_TAIL, .subject = change->test, .copies = change->copies,
				   .figures = {FEWEST_EVENTS_FOR_P99}});
}

/* In a fixed time, a large loss may leave so few as they were. */
static void warn_of_few_operations(struct comparison *comparison, const struct change *change)
{
	enum { FEWEST_OPERATIONS = 50 };
	const struct series *const series =
		measured_series(comparison->sides[OLD].runs[0], change->test, change->copies);

	if (series != NULL && series->samples[0].loops < FEWEST_OPERATIONS * (double)change->copies)
		note(&comparison->warnings,
		     (struct note){NOTE_FEW_OPERATIONS, .subject = change->test,
				   .copies = change->copies,
				   .figures = {series->samples[0].loops}});
}

void note_workloads(struct comparison *comparison)
{
	if (!comparison->kind.has_samples || comparison->change_count == 0)
		return;
	for (const struct change *change = comparison->changes;
	     change < comparison->changes + comparison->change_count; change++) {
		if (text_equal(change->test, COMMAND_TEST) && change->estimate.known)
			warn_of_fixed_time(comparison, change);
		if (text_equal(change->suite, PEER_SUITE))
			warn_of_few_operations(comparison, change);
		if (change_own_metric(change) == METRIC_P50 && change->estimate.known)
			note_on_tail(comparison, change);
	}
	note_on_files(comparison, FILE_SYSTEM_FACT);
	note_on_files(comparison, TMP_SYSTEM_FACT);
	note_on_interrupts(comparison);
}
