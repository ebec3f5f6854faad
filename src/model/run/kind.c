#include "model/run/kind.h"

#include "base/base.h"
#include "base/text.h"

/* Self-tests of ciphers and of a source of entropy, which no loop uses. */
#define QUICK_BOOT "cryptomgr.notests initcall_blacklist=jent_mod_init"

/* Without the last, a kernel that boots on one CPU patches its lock prefixes away. */
#define X86_BOOT "tsc_early_khz=1000000 no_timer_check noreplace-smp"

const struct run_kind RUN_KINDS[] = {
	{
		.name = "native",
		.figures = "times",
		.metric = METRIC_RATE,
		/* A judgement of what memory layout alone does to a kernel from boot to boot. */
		.boot_spread = 0.02,
		.has_real_cpu = true,
		.has_samples = true,
	},
	{
		.name = "emulated",
		.figures = "times",
		.metric = METRIC_RATE,
		.caveat = "These times are the emulator's, not a real CPU's: QEMU ran without KVM. "
			  "What is slow there may be cheap in hardware, and the reverse.",
		/* The layout of the translated code differs too. */
		.boot_spread = 0.05,
		.has_samples = true,
	},
	{
		.name = "counted",
		.figures = "instruction counts",
		.caveat = "These are instructions for one loop, counted by QEMU; fewer is better. "
			  "Counts do not see caches, contention or the price of one instruction.",
		.has_samples = true,
		.metric = METRIC_INSTRUCTIONS,
		.option = "--count",
		.help = "count a guest's instructions, in place of timing",
		.had_clock_counts = true,
		.has_events = true,
		.loop_divisor = 1,
		.guest.cpus = 1,
		.guest.emulator_options = {"-icount", "shift=0,sleep=off"},
		/* A random layout changes a process's page tables and faults, by 5% in spawn. */
		.guest.boot_arguments = "norandmaps nokaslr " QUICK_BOOT,
		.guest.x86_boot_arguments = X86_BOOT,
	},
	{
		.name = "sharing",
		.figures = "cache-line transfers",
		.caveat = "These are cache-line transfers for one loop between two emulated CPUs; "
			  "fewer is better. They are a model, and no measurement: it knows which "
			  "lines both CPUs use, and not what a transfer costs or how long a lock "
			  "is held. Percentages are of the transfers plus one.",
		.has_samples = true,
		.metric = METRIC_TRANSFERS,
		.option = "--sharing",
		.help = "count the cache lines that pass between a guest's two CPUs",
		.names_variables = true,
		.loop_divisor = 2,
		.guest.cpus = 2,
		/* With CPUs that run in turn, some kernels hang as they start the second. */
		.guest.late_cpus = 1,
		.guest.emulator_options = {"-icount", "shift=0,sleep=off"},
		.guest.boot_arguments = "norandmaps nokaslr maxcpus=1 " QUICK_BOOT,
		.guest.x86_boot_arguments = X86_BOOT,
	},
};

const size_t RUN_KIND_COUNT = COUNT_OF(RUN_KINDS);

const struct run_kind *kind_named(const char *name)
{
	for (size_t i = 0; i < RUN_KIND_COUNT; i++)
		if (text_equal(RUN_KINDS[i].name, name))
			return &RUN_KINDS[i];
	return NULL;
}

const struct run_kind *kind_counting(enum metric metric)
{
	for (size_t i = 0; i < RUN_KIND_COUNT; i++)
		if (is_count(&RUN_KINDS[i]) && RUN_KINDS[i].metric == metric)
			return &RUN_KINDS[i];
	return NULL;
}

bool kinds_compare(const struct run_kind *first, const struct run_kind *second)
{
	return first->metric == second->metric && first->in_threads == second->in_threads;
}

struct mismatch kinds_mismatch(const struct run_kind *first, const struct run_kind *second)
{
	const struct run_kind *const count = is_count(first) ? first : second;

	if (first->metric == second->metric)
		return (struct mismatch){"results of threads", "results of processes", "--threads"};
	return (struct mismatch){count->figures, (count == first ? second : first)->figures,
				 count->option};
}
