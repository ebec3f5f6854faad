/* The words of every note; note_words.c fills in the braces. Harnesses scan a run's report, so its
 * notes never hold a test's label, "lps", "Index Score" or three bare numbers in a row. */
#include "render/words.h"

const char *const SENTENCES[NOTE_KINDS] = {
	/* Of one copy count of a run */
	[NOTE_FAILED] = "FAILED: {subject}: {detail}",
	[NOTE_SOME_FAILED] = "There is no result for {some tests}. The cause is below.",
	[NOTE_SKIPPED] = "Skipped {subject}: {detail}.",
	[NOTE_NO_THREADS] = "Skipped {some tests}, which can run as processes only.",
	[NOTE_READ_OFF_CURVE] = "{subject} is read off the curve at {detail}.",
	[NOTE_OWN_SCORE] = "The {subject} tests are not in the totals. Their own score is {0:.1}.",
	[NOTE_SHARED_CPU] =
		"The two processes of {subject} shared a CPU at the end of {0:.0}% of its slices.",
	[NOTE_INDEX_LACKS] =
		"The index lacks {some tests}, so its totals do not compare with a whole run's.",
	[NOTE_SUSPENDED] =
		"The run was suspended and resumed. A slice that this interrupted was measured "
		"again.",
	[NOTE_STRETCHED] = "Samples were stretched to give every copy enough loops: {some tests}.",
	[NOTE_SUITE_SCORE] = "Over the six tests of the suite index, the score is {0:.1}.",
	[NOTE_SHARED_SCORE] = "Over the five tests that UnixBench also has, the score is {0:.1}.",
	[NOTE_UNIXBENCH_SCORE] = "Over the twelve tests of UnixBench, the score is {0:.1}.",
	[NOTE_NO_CYCLES_COPIES] = "No steady rate for {some tests}: our own copies may move the "
				  "probes. So there are no cycles either.",
	[NOTE_NO_CYCLES_UNPROBED] = "No steady rate for {some tests}: probes do not see all of the "
				    "work. So there are no cycles either.",
	[NOTE_NO_CYCLES_SHORT] = "No steady rate for {some tests}: the run is too short. So there "
				 "are no cycles either.",
	[NOTE_NO_CYCLES_DISTURBED] = "No steady rate for {some tests}: the CPU was hardly ever "
				     "quiet. So there are no cycles either.",
	[NOTE_CORE_KIND] = "This CPU has several kinds of core, and cycles are from its {detail}.",
	[NOTE_MULTIPLIES] =
		"The cycles of a multiply are not known here, so in place of a cycle the unit is "
		"the time of one multiply. It compares on this CPU model only.",
	[NOTE_CPU_DISTURBED] = "The CPU was disturbed in {0:.0}% of the probed slices, by a busy "
			       "sibling thread. That lowers the rates and the index, and not the "
			       "cycles. A dedicated core avoids it.",
	[NOTE_OTHERS_RAN] =
		"Other processes or guests took {0:.0}% of the machine's CPU time. Stop them, or "
		"compare with the command 'ab'.",
	[NOTE_WIDE_SPREAD] =
		"The samples of these tests differ widely, so another run may well give other "
		"figures: {percentages}.",

	/* Of a whole run */
	[NOTE_INCOMPLETE] = "This run is incomplete: {detail}. Only finished samples count.",
	[NOTE_BOOT_SPLAT] = "The kernel reported a fault as it booted: {detail}",
	[NOTE_DEBUG_KERNEL] = "The {side }kernel is a debug build ({detail}), so much of what is "
			      "measured is its own checking.",
	[NOTE_KIND_CAVEAT] = "{detail}",
	[NOTE_WAITING_IN_COUNTS] =
		"Much of the count is no instructions, but nanoseconds spent waiting or in other "
		"tasks: {tests}.",
	[NOTE_NO_PLUGIN] =
		"There are only totals, and no functions, atomic instructions or bytes: {detail}.",
	[NOTE_NO_SYMBOLS] =
		"Functions are shown as addresses, which move from build to build. Symbols found: "
		"{detail}. Build with CONFIG_KALLSYMS and CONFIG_PROC_FS, or put the kernel's "
		"System.map or vmlinux beside its image.",
	[NOTE_BASELINE] = "The baseline is {subject}, whose own index is {0}.",
	[NOTE_DESCRIBED_BASELINE] = "The baseline is {subject} ({detail}), whose own index is {0}.",
	[NOTE_MISSPELT] = "The baseline has '{detail}' but no {subject}. Is it misspelt?",
	[NOTE_BASELINE_VERSION] =
		"{subject} is not indexed: the baseline has it in another workload version.",
	[NOTE_BASELINE_UNIT] = "{subject} is not indexed: the baseline has it in another unit.",
	[NOTE_BASELINE_DERIVED] =
		"The baseline for {subject} was never measured: it is derived {detail}.",
	[NOTE_UNINDEXED] = "Listed but not indexed: {some tests}.",
	[NOTE_PARTIAL_SCORE] =
		"Do not hold this score against a full UnixBench score, which adds compiler, file "
		"and shell tests and is often about twice as high.",
	[NOTE_NEARLY_FULL_SCORE] =
		"Do not hold this score against a full UnixBench score. The suite unixbench, with "
		"--unixbench DIR for its two compiler tests, gives that one.",
	[NOTE_THREADS] = "The copies were threads of one process. Such results have no index, and "
			 "compare only with others of threads.",
	[NOTE_C_LOCALE] = "The shell tests sorted in the C locale, since en_US.utf8 is missing. "
			  "That is faster, as it is for UnixBench on such a machine.",
	[NOTE_UNFORCED_CALLS] =
		"These calls could not be forced into the kernel, so libc may have answered them "
		"in syscall and copyout: {detail}.",
	[NOTE_COARSE_CLOCK] =
		"The clock moves in steps of {0} ms, which blurs short slices. Raise --slice.",
	[NOTE_NO_CYCLES_CLOCK] = "The clock moves in steps of {0} us, which is too coarse to tell "
				 "whether the CPU was "
				 "disturbed. So there are no cycles and no steady rates.",
	[NOTE_SAME_RUN] = "{subject} is the same run as {detail}, and counts once",

	/* Of an imported report */
	[NOTE_IMPORTED] =
		"Imported from a report of {subject}, at {detail}. It has no samples; every index "
		"and total is worked out anew.",
	[NOTE_REMARK] = "{detail}",
	[NOTE_MISPRINTED_INDEX] =
		"line {line}: the index of {subject} is printed as {detail}, but works out as "
		"{0:.*}",
	[NOTE_MISPRINTED_TOTAL] =
		"line {line}: the {subject} of {1:.0} tests is printed as {detail}, but works out "
		"as {0:.*}",
	[NOTE_IMPORT_WARNING] = "Warning: {cause}.",
	[NOTE_FILE_WARNING] = "{subject}: {cause}.",
	[NOTE_NO_SAMPLES] =
		"An imported result has no samples, so its change has no interval and its verdict "
		"is inconclusive. --fail-over judges by the change alone.",
	[NOTE_PROGRAMS_DIFFER] =
		"The programs differ: these results are from {subject} and from {detail}. A "
		"change may be theirs, and not the kernel's.",
	[NOTE_PROGRAMS_MAY_DIFFER] =
		"The programs differ, as far as is known: these results are from {subject} and "
		"from {detail}. A change may be theirs, and not the kernel's.",

	/* Of the two sides of a comparison */
	[NOTE_UNLIKE_FIGURES] = "{Subject} are never compared with {detail}. Measure both sides "
				"with {option}, or neither.",
	[NOTE_NATIVE_AND_EMULATED] =
		"Some of these runs are native and some are emulated, so the changes are mostly "
		"the emulator's.",
	[NOTE_OTHER_METHODS] = "Some of these counts were made {subject} and some {detail}. Those "
			       "methods count bulk copies differently, so every verdict is "
			       "inconclusive. Count both sides again.",
	[NOTE_LOST_BOOT] = "Boot {0:.0} was lost, so the comparison is incomplete. It has the "
			   "boots before that one.",
	[NOTE_RUN_INCOMPLETE] = "{subject} is incomplete.",
	[NOTE_RUN_FAILED] = "{subject} has a test that failed.",
	[NOTE_EARLY_AFTER_BOOT] =
		"A run of the {side} side began less than {0:.0} s after boot, when the machine "
		"may still have been starting up.",
	[NOTE_SPLAT] = "The {side} kernel reported a fault while it was measured, so no row has a "
		       "verdict: {detail}",
	[NOTE_EARLY_SPLAT] = "Only the {side} kernel reported this fault before it was measured, "
			     "so no row has a verdict: {detail}",
	[NOTE_STALE_SPLAT] =
		"The {side} kernel had reported a fault before it was measured: {detail}",
	[NOTE_SPLAT_ON_BOTH] =
		"Both kernels reported this fault before they were measured: {detail}",
	[NOTE_NOT_SWITCHED] =
		"Both commands brought up the same kernel build with the same arguments, so no row "
		"has a verdict. Check that the boot loader did not fall back. If the sides differ "
		"in something else, such as a module, give --same-kernel.",
	[NOTE_MIXED_BUILDS] = "The {side} side mixes kernel builds, so no row has a verdict: "
			      "{subject} and {detail} are of different kernels. Give each kernel a "
			      "label of its own, or move the stale runs away.",
	[NOTE_SAME_BUILD] =
		"Both sides ran the same kernel build. If that is a surprise, check which kernel "
		"was booted.",
	[NOTE_SAME_FILES] = "Both sides are the same files, so nothing can differ.",
	[NOTE_ON_BOTH_SIDES] = "{subject} is on both sides, which hides part of any change.",
	[NOTE_OTHER_PACE] =
		"These runs differ in the length of their samples or slices, which can itself "
		"move a rate.",
	[NOTE_OTHER_COMMANDS] = "The two sides timed different commands.",
	[NOTE_OTHER_CPUS] =
		"These runs are from different CPU models, so every verdict is inconclusive. "
		"--across-machines judges them anyway.",
	[NOTE_HOST_ONE_SIDED] = "{subject} is left out: only one side has it.",
	[NOTE_HOST_FAILED] =
		"{subject} is left out of the mean: a run is incomplete or has a failed test.",
	[NOTE_HOST_BUSY] = "{subject} is left out of the mean: other work was running.",
	[NOTE_HOST_OTHER_CPU] = "{subject} is left out: its CPU changed.",
	[NOTE_HOSTS_FAILED] =
		"{subject} at -c {copies} failed or was cut short on these hosts: {tests}.",
	[NOTE_HOSTS_LOST] = "{subject} at -c {copies} lost on these hosts: {percentages}.",
	[NOTE_LEFT_NO_RUN] = "A host or a boot of the {side} side failed and left no run. {detail} "
			     "says why; remove it once that is made good.",
	[NOTE_IMPORT_ASIDE] = "{subject} is set aside: it is an imported report with no samples, "
			      "among runs that have them.",
	[NOTE_UNPAIRED_ASIDE] = "{subject} is set aside: the other runs are halves of ab, and it "
				"has no partner among them.",
	[NOTE_PAIRING_LOST] = "Many of these runs are not halves of ab, so all are judged as "
			      "separate runs. Give the halves alone to have them paired.",

	/* Of rows that are not compared */
	[NOTE_SIDE_LACKS] = "Not compared: the {side} side has no {subject} at -c {copies}.",
	[NOTE_SIDE_SKIPPED] =
		"Not compared: the {side} side skipped {subject} at -c {copies}: {detail}.",
	[NOTE_BOTH_SKIPPED] = "Skipped {subject} at -c {copies}: {detail}.",
	[NOTE_NO_HOST_HAS] = "Not compared: no host has {subject} at -c {copies} on both sides.",
	[NOTE_NO_UNIT] =
		"Not compared: {subject} has no unit, so it is not known which way is better.",
	[NOTE_OTHER_SIZES] =
		"Not compared: {subject} was read at different sizes. The points of the curve are "
		"compared.",
	[NOTE_OTHER_VERSIONS] =
		"{subject} is refused: these runs have different workload versions of it. Measure "
		"both sides with one version of kindex, and of your own test's file.",

	/* Of how rows were judged */
	[NOTE_PLACEMENT] =
		"At -c {copies} the processes of {subject} shared a CPU in {0:.0}% of the old "
		"side's slices and {1:.0}% of the new side's. The suite sched takes placement "
		"out.",
	[NOTE_WEIGHTED] = "A weighted count adds 10 for each atomic instruction, and 1 for each 32 "
			  "bytes copied or cleared and each nanosecond of waiting. It decides "
			  "where only those have grown.",
	[NOTE_FEW_UNITS] =
		"Fewer than {0} {subject} a side cannot show how {subject} vary. Assumed: a "
		"standard deviation of {1}% between them, on top of the variation inside each.",
	[NOTE_FEW_COUNTED_BOOTS] =
		"Fewer than {0} boots a side cannot show how counts vary. Assumed: a standard "
		"deviation of a fifth of each test's usual margin.",
	[NOTE_CLASSIC_FOR_CPUS] = "{subject} is judged by its classic rate: the CPUs differ.",
	[NOTE_CLASSIC_FOR_CHUNKS] = "{subject} is not judged by its cycles: one side has none, or "
				    "never saw the CPU as quiet as the other did.",
	[NOTE_COARSE_CYCLES] = "Some of these runs are from an older kindex, which probed whole "
			       "slices. That widens the intervals of cycles.",
	[NOTE_MILDEST_RUNS] = "The row of {subject} at -c {copies} shows the {0:.0} of {1:.0} new "
			      "runs that lost least. Each of the others is slower by itself.",
	[NOTE_SOMETIMES_SKIPPED] =
		"Some runs of the new side skipped {subject} at -c {copies}: {detail}",
	[NOTE_WORST_HOST] = "The row of {subject} at -c {copies} shows the host that lost most, "
			    "and not the mean of all.",
	[NOTE_QUIET_RUNS_ONLY] =
		"The cycles of {subject} are from the {0:.0} of {1:.0} runs that saw a quiet CPU.",
	[NOTE_SLOWER_PROBES] =
		"At -c {copies} the probes, which never enter the kernel, took {0:.0}% longer on "
		"the {side} side. That is a neighbour, the clock frequency or the kernel's own "
		"doing. It widens the intervals of classic rates; cycles leave it out.",
	[NOTE_OTHERS_ON_SIDES] =
		"At -c {copies} other processes or guests took {0:.0}% of the CPU time on the old "
		"side and {1:.0}% on the new, which widens the intervals.",

	/* Of inconclusive rows */
	[NOTE_CONTESTED] =
		"{subject} at -c {copies} is not passed: by its {detail} it may have lost {0:.1}%.",
	[NOTE_RATE_FELL] = "The classic rate of {subject} at -c {copies} fell by {0:.1}%. The "
			   "likely cause is {cause}.",
	[NOTE_CAUSE_UNKNOWN] = "the kernel, or else noise that the probes did not see",
	[NOTE_CAUSE_UNSEEN] = "one that its cycles do not show: where processes run, "
			      "traffic between CPUs, or noise",
	[NOTE_CAUSE_PLACEMENT] = "where the scheduler put its processes",
	[NOTE_CAUSE_OTHERS] =
		"other work on the new side: a process, a kernel thread or another guest",
	[NOTE_CAUSE_PROBES] = "what slowed the new side's probes: a lower clock or a busy sibling "
			      "thread, which may be the kernel's doing",
	[NOTE_DETECTABLE] = "The smallest slowdown that this data could have shown at -c {copies}: "
			    "{percentages}.",
	[NOTE_SETTLE_BY_BOOTS] = "To settle it, give {arguments} more boots (ab takes --boots).",
	[NOTE_SETTLE_BY_BOOTS_OR_COUNTS] =
		"To settle it, give {arguments} more boots (ab takes --boots), or count "
		"instructions with --count.",
	[NOTE_SETTLE_BY_TIME] =
		"To settle it, run: {subject} ab A B {arguments} -c {copies} --margin {0} "
		"--max-time {1:.0}",
	[NOTE_SETTLE_BY_RUNS] =
		"To settle it, give each side five runs or more: {subject} {arguments} -c "
		"{copies} --label NAME. If the change can be made without a reboot, use {subject} "
		"ab.",
	[NOTE_SETTLE_BY_REBOOTS] =
		"To settle it, give each side five runs or more, each after a fresh boot: "
		"{subject} {arguments} -c {copies} --label NAME. If the change can be made "
		"without a reboot, use {subject} ab.",

	/* Of profiles */
	[NOTE_FEW_SAMPLES] =
		"The {side }profile has only {0:.0} samples, so its figures are rough. Raise -t.",
	[NOTE_OTHER_PROCESSES] =
		"The {side }profile leaves out other processes and kernel threads, which used "
		"{0:.0}% as much CPU time as the test.",
	[NOTE_USER_TIME] = "User time includes the kernel's return to user space, where interrupts "
			   "are off and no "
			   "sample can be taken. For short system calls that is most of it. "
			   "--count gives the exact "
			   "split, in instructions.",
	[NOTE_UNNAMED_ADDRESSES] =
		"The {side }profile has much time at addresses that /proc/kallsyms does not name, "
		"such as BPF code without net.core.bpf_jit_kallsyms=1.",
	[NOTE_PROFILED_CPUS] = "The CPUs differ: {subject}, then {detail}.",
	[NOTE_NO_VERDICT] =
		"Two profiles are not a verdict: the error is that of sampling alone, and a "
		"machine drifts by more. The command 'ab' tells whether a change is real.",
};

const char *const DOUBTS[NOTE_KINDS] = {
	[NOTE_FAILED] = "a test failed",
	[NOTE_CPU_DISTURBED] = "the CPU was disturbed",
	[NOTE_OTHERS_RAN] = "other work was running",
	[NOTE_WIDE_SPREAD] = "the samples differ widely",
	[NOTE_INCOMPLETE] = "the run is incomplete",
	[NOTE_BOOT_SPLAT] = "the kernel reported a fault",
	[NOTE_DEBUG_KERNEL] = "it is a debug kernel",
	[NOTE_UNFORCED_CALLS] = "some calls may not have entered the kernel",
	[NOTE_COARSE_CLOCK] = "the clock is coarse",
};
