#include "model/metric.h"

#include "base/number.h"
#include "base/text.h"
#include "model/plugin_protocol.h"

/* A line that another hides in this test may set the limit in the next program. These have only
 * true sharing, since the rest moves with the layout. */
#define NEXT_LINE(rank, ordinal)                                                                   \
	[METRIC_NEXT_LINE +                                                                        \
		(rank)-2] = {"line_" #rank,        "transfers of the " ordinal " hottest line",    \
			     MAY_SAY_SLOWER,       .alpha_weight = 0.25,                           \
			     .boot_factor = 1,     .unit = TRANSFERS_UNIT,                         \
			     .margin_percent = 20, .floor = 8}

const struct metric_row METRIC_TABLE[METRICS] = {
	[METRIC_ATOMICS] = {"atomics", "atomic instructions", .is_column = true},
	[METRIC_BYTES] = {"bytes", "bytes copied or cleared", .is_column = true},
	[METRIC_WAITING] = {"waiting_ns", "nanoseconds of waiting", .is_time = true,
			    .is_column = true},
	[METRIC_SYSCALLS] = {"syscalls", .words = "system calls"},
	[METRIC_FAULTS] = {"faults", "page faults", .needs_names = true},
	[METRIC_SWITCHES] = {"switches", "context switches", .needs_names = true},
	[METRIC_WAKEUPS] = {"wakeups", "wake-ups", .needs_names = true},
	[METRIC_REMOTE_WAKEUPS] = {"remote_wakeups", "wake-ups on another CPU",
				   .needs_names = true},
	[METRIC_MIGRATIONS] = {"migrations", "migrations", .needs_names = true},
	[METRIC_IPIS] = {"ipis", "IPIs", .needs_names = true},
	[METRIC_TLB_FLUSHES] = {"tlb_flushes", .words = "TLB flushes"},
	[METRIC_BARRIERS] = {"barriers", .words = "barriers"},
	[METRIC_MSR_WRITES] = {"msr_writes", .words = "writes to MSRs"},
	[METRIC_CR3_WRITES] = {"cr3_writes", .words = "loads of a page table"},
	[METRIC_INDIRECT_CALLS] = {"indirect_calls", .words = "indirect calls"},
	[METRIC_USER_ACCESSES] = {"user_accesses", .words = "user-access windows"},
	[METRIC_IDLE] = {"idle_ns", "nanoseconds of idle CPUs", .is_time = true},
	[METRIC_BACKGROUND] = {"background", "instructions in the background", .needs_names = true},
	/* At ten samples, runs vary twice as much as those samples suggest. */
	[METRIC_CYCLES] = {"cycles", "cycles", MAY_SAY_SAME, .alpha_weight = 2,
			   .correlation = 1.0 / 9, .boot_factor = 1, .drifts = true},
	/* Noise comes in regimes that outlast a run, so a run may be as far off as one sample. */
	[METRIC_RATE] = {"rate", "classic rate", MAY_SAY_SAME, .alpha_weight = 1, .correlation = 1,
			 .boot_factor = 1},
	[METRIC_P50] = {"p50", "p50", MAY_SAY_SAME, .alpha_weight = 1, .correlation = 1,
			.boot_factor = 1},
	/* It rests on a few events, which any noise adds to. */
	[METRIC_P99] = {"p99", "p99", MAY_SAY_FASTER, .is_required = true, .alpha_weight = 1,
			.correlation = 1, .boot_factor = 5, .unit = "ns", .margin_percent = 20},
	[METRIC_INSTRUCTIONS] = {INSTRUCTIONS_UNIT, "instructions", MAY_SAY_SAME, .alpha_weight = 4,
				 .boot_factor = 1, .inverse_unit = "loops/Ginstr",
				 .resolution_percent = 0.25, .stray_percent = 5},
	/* An allocator keeps its state for many samples. */
	[METRIC_TRANSFERS] = {TRANSFERS_UNIT, "transfers", MAY_SAY_SAME, .alpha_weight = 2,
			      .boot_factor = 1, .correlation = 0.5,
			      .inverse_unit = "loops/Gtransfer", .margin_percent = 25,
			      .resolution_percent = 10, .stray_percent = 25, .floor = 1},
	/* Migrations, and wake-ups on another CPU. */
	[METRIC_CROSSINGS] = {CROSSINGS_UNIT, "crossings", MAY_SAY_SAME, .alpha_weight = 2,
			      .boot_factor = 1, .inverse_unit = "loops/Gcrossing",
			      .margin_percent = 30, .floor = 1},
	/* On a large machine these two set the limit, and a sum hides them. */
	[METRIC_HOTTEST_LINE] = {"hottest_line", "transfers of the hottest line", MAY_SAY_SLOWER,
				 .alpha_weight = 2, .boot_factor = 0.6, .unit = TRANSFERS_UNIT,
				 .resolution_percent = 10, .floor = 1},
	[METRIC_HOTTEST_LOCK] = {"hottest_lock", "instructions under the hottest lock",
				 MAY_SAY_SLOWER, .alpha_weight = 2, .boot_factor = 0.6,
				 .unit = INSTRUCTIONS_UNIT, .resolution_percent = 10, .floor = 50},
	NEXT_LINE(2, "second"),
	NEXT_LINE(3, "third"),
	NEXT_LINE(4, "fourth"),
	NEXT_LINE(5, "fifth"),
	NEXT_LINE(6, "sixth"),
	NEXT_LINE(7, "seventh"),
	NEXT_LINE(8, "eighth"),
	/* That there are no more stalls says nothing of the loops between them. */
	[METRIC_STALLS] = {"stalls", "stalls", MAY_SAY_FASTER, .alpha_weight = 1,
			   .boot_factor = 0.5},
	/* Instructions and events at their prices, in units of one instruction's price. */
	[METRIC_WEIGHTED] = {"weighted", "weighted instructions", MAY_SAY_SLOWER, .alpha_weight = 1,
			     .boot_factor = 1, .unit = INSTRUCTIONS_UNIT},
	/* So that work cannot hide in a timer or a kernel thread. */
	[METRIC_ALL_WORK] = {"all_work", "instructions with the background", MAY_SAY_SLOWER,
			     .alpha_weight = 1, .boot_factor = 10, .unit = INSTRUCTIONS_UNIT,
			     .margin_percent = 5},
};

enum metric metric_of_unit(const char *unit)
{
	for (enum metric metric = EVENTS; metric < METRICS; metric++)
		if (metric_is_count(metric) && text_equal(METRIC_TABLE[metric].name, unit))
			return metric;
	return text_equal(unit, LATENCY_UNIT) ? METRIC_P50 : METRIC_RATE;
}

double metric_speed(enum metric metric, double loops, double cost)
{
	return metric == METRIC_RATE ? loops * (double)NS_PER_SECOND / cost
				     : loops / (cost + METRIC_TABLE[metric].floor * loops);
}

double metric_count(enum metric metric, double speed)
{
	static const double ROUNDING = 1e-9;
	const double count = 1 / speed - METRIC_TABLE[metric].floor;

	return count < ROUNDING ? 0 : count;
}
