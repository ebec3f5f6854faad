/* An agent that measures nothing and has a clock of its own, so schedules and reports can be
 * tested exactly. The environment sets what it answers:
 *   FAKE_RATE_<test>  loops a second; a list gives the pilot's and then each sample's, in a cycle
 *                     A path gives a file with the rate in it.
 *   FAKE_HOST, FAKE_CPUS, FAKE_VERSION, FAKE_UNFORCED, FAKE_BOOT, FAKE_BUILD, FAKE_MODEL,
 *   FAKE_KERNEL, FAKE_DAY (after the first), FAKE_NODE, FAKE_MULTIPLY, FAKE_CORES,
 *   FAKE_UPTIME, FAKE_ARGUMENTS   what it says of machine and tests
 *   FAKE_DISTURBED    pipe has probes, and this many slices in ten run at half speed
 *   FAKE_PINNED       so have all the others, each in a pinned copy
 *   FAKE_INTERRUPTED  this many chunks in ten hold another process's turn
 *   FAKE_STALLED      the share of those slices in which it stands still
 *   FAKE_STOLEN       the share of them that the hypervisor took, which is part of that
 *   FAKE_MISPLACED    the share of its classic rate that it loses, and not of its cycles
 *   FAKE_CLOCK        the CPU's speed, as a share of the usual one
 *   FAKE_COARSE       the probes are those of release 6efc66d
 *   FAKE_OTHERS       the CPUs that other processes keep busy
 *   FAKE_FAIL, FAKE_IDLE   a test that fails, or has an idle copy, in its second sample
 *   FAKE_SUITES       it also has some tests of the other suites
 *   FAKE_SKIP         a test that it cannot run
 *   FAKE_USER_NS, FAKE_SYSTEM_NS   the CPU times of a sample
 *   FAKE_LATENCIES    it has wake-latency, with these NS:COUNT in each sample, in rising order
 *   FAKE_FILES        its file system
 *   FAKE_TOGETHER     context1 shares a CPU in this many slices in ten
 *   FAKE_PLANS        it exits after this many plans
 *   FAKE_RECORDS      a file to which it writes as the plugin would, a count for each nanosecond
 *   FAKE_TAINT, FAKE_LATER_TAINT   the kernel's taint at first, and once a slice has run
 *   FAKE_KMSG, FAKE_LATER_KMSG   files with the kernel's messages at those times. Unless it is
 * asked for them, they go to standard error, which is a guest's console FAKE_CONFIG       a file
 * with the kernel's configuration FAKE_WAKES        context1 asks for long slices FAKE_LOG a file
 * that gets its requests */
#include "base/base.h"
#include "base/files.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/source.h"
#include "base/text.h"
#include "model/agent_protocol.h"
#include "model/loop_protocol.h"
#include "model/record/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FIRST_TIME_MS UINT64_C(1798175175000) /* 25 December 2026, 05:06:15 UTC */

static struct fake_test {
	const char *name;
	const char *label;
	const char *rates;
	uint64_t slice_ms;
	const char *suite; /* NULL for the index */
	const char *unit;
	uint64_t starts;
	bool failed;
} tests[] = {
	{.name = "context1", .label = "Pipe-based Context Switching", "40000", 25},
	{.name = "copyout", .label = "System Call Overhead (copyout)", "615632", 10},
	{.name = "execl", .label = "Execl Throughput", "1720", 50},
	{.name = "pipe", .label = "Pipe Throughput", "248800", 10},
	{.name = "spawn", .label = "Process Creation", "2520", 25},
	{.name = "syscall", .label = "System Call Overhead", "300000", 10},
	{.name = "getpid", .label = "Call getpid", "20000000", 10, "calls", "ns"},
	{.name = "ring1", .label = "Token Ring of 1 Process", "1000000", 10, "lmbench", "us"},
	{.name = "pipe-latency", .label = "Latency: Pipe", "100000", 25, "lmbench", "us"},
	{.name = "fsdisk",
	 .label = "File Copy 4096 bufsize 8000 maxblocks",
	 "145000",
	 0,
	 "fs",
	 "KBps"},
	{.name = "epoll", .label = "Epoll", "1000", 10, "ipc", "lps"}, /* only to be skipped */
	{.name = "wake-latency", .label = "Wake-up Latency", "10000", 100, "latency", "p50_ns"},
	{.name = "command", .label = "Command: Real Time", "0.5", 0, "command", "s"},
};

static struct writer out = {.descriptor = STDOUT_FILENO, .framed = true};
static uint64_t now_ns;

static const char *setting(const char *name, const char *usual)
{
	return environment_text(name) != NULL ? environment_text(name) : usual;
}

static double share(const char *name, const char *usual)
{
	return strtod(setting(name, usual), NULL);
}

static double rate_in_file(const char *path)
{
	struct error error = {0};
	struct source *const source = source_open(path, LINE_MAX_BYTES, &error);

	die_on(&error);

	const double rate = source_next(source) ? strtod(source->line.text, NULL) : 0;

	source_close(source);
	return rate;
}

static double rate_of(const struct fake_test *test)
{
	char *const name = text_format("FAKE_RATE_%s", test->name);
	const char *const list = setting(name, test->rates);
	const char *entry = list;

	free(name);
	if (list[0] == '/')
		return rate_in_file(list);
	for (uint64_t start = 1; start < test->starts; start++)
		entry = strchr(entry, ',') != NULL ? strchr(entry, ',') + 1 : list;
	return strtod(entry, NULL);
}

static void say_fact(const char *name, const char *key, const char *value)
{
	writer_begin(&out, "machine");
	writer_text(&out, "name", name);
	writer_text(&out, key, value);
	writer_end(&out);
}

static bool follows_log;

static void say_messages(const char *variable)
{
	struct error error = {0};
	struct source *const source =
		environment_text(variable) != NULL
			? source_open(environment_text(variable), UINT64_MAX, &error)
			: NULL;

	die_on(&error);
	while (source != NULL && source_next(source))
		if (follows_log)
			writer_simple(&out, "log", "text", source->line.text);
		else
			fprintf(stderr, "%s\n", source->line.text);
	if (source != NULL)
		source_close(source);
	unsetenv(variable);
}

static void say_config(void)
{
	const struct bytes file =
		bytes_of_file(setting("FAKE_CONFIG", ""), SIZE_MAX, &(struct error){0});

	for (size_t i = 0; i < file.size; i++) {
		char digits[3];

		snprintf(digits, sizeof digits, "%02x", file.data[i]);
		writer_simple(&out, "config", "hex", digits);
	}
	free(file.data);
}

static bool is_listed(const struct fake_test *test)
{
	if (text_equal(test->name, "epoll"))
		return text_equal(environment_text("FAKE_SKIP"), test->name);
	if (text_equal(test->suite, "latency"))
		return environment_text("FAKE_LATENCIES") != NULL;
	return test->suite == NULL || environment_text("FAKE_SUITES") != NULL;
}

static void say_fact_if_set(const char *name, const char *kind, const char *variable)
{
	if (environment_text(variable) != NULL)
		say_fact(name, kind, environment_text(variable));
}

static void answer_about_machine(const struct record *request)
{
	if (record_is(request, "machine")) {
		say_fact("host", "text", setting("FAKE_HOST", "fake"));
		say_fact("os", "text", "FakeOS");
		say_fact("kernel", "text", setting("FAKE_KERNEL", "1.0"));
		say_fact("governor", "text", NULL);
		say_fact("cpus", "number", setting("FAKE_CPUS", "2"));
		say_fact("cpus_allowed", "number", "2");
		say_fact("boot_id", "text", setting("FAKE_BOOT", NULL));
		say_fact("kernel_build_id", "text", setting("FAKE_BUILD", NULL));
		say_fact("cpu_model", "text", setting("FAKE_MODEL", NULL));
		say_fact("uptime_s", "number", setting("FAKE_UPTIME", NULL));
		say_fact_if_set("cgroups", "text", "FAKE_CGROUPS");
		say_fact_if_set("file_system", "text", "FAKE_FILES");
		say_fact("users", "number", "1");
		say_fact_if_set("boot_arguments", "text", "FAKE_ARGUMENTS");
		say_fact_if_set("node", "text", "FAKE_NODE");
		say_fact_if_set("core_kind", "text", "FAKE_CORES");
		say_fact_if_set("multiply_cycles", "number", "FAKE_MULTIPLY");
		say_fact("unforced_calls", "text", setting("FAKE_UNFORCED", "none"));
		say_fact_if_set("taint", "number", "FAKE_TAINT");
		follows_log = record_find(request, "log") != NULL;
		say_messages("FAKE_KMSG");
		say_config();
	} else if (record_is(request, "state")) {
		if (now_ns > 0)
			say_messages("FAKE_LATER_KMSG");
		writer_begin(&out, "state");
		writer_text(&out, "taint",
			    setting(now_ns > 0 ? "FAKE_LATER_TAINT" : "FAKE_TAINT", NULL));
		writer_whole(&out, "at_ns", now_ns);
		writer_whole(&out, "time_ms",
			     FIRST_TIME_MS +
				     strtoull(setting("FAKE_DAY", "0"), NULL, 10) * 86400000 +
				     now_ns / NS_PER_MS);
		writer_real(&out, "busy_s",
			    strtod(setting("FAKE_OTHERS", "0"), NULL) * (double)now_ns / 1e9);
		writer_real(&out, "own_s", 0);
		writer_end(&out);
	}
	for (size_t i = 0; record_is(request, "catalog") && i < COUNT_OF(tests); i++) {
		if (!is_listed(&tests[i]))
			continue;
		writer_begin(&out, "entry");
		writer_text(&out, "test", tests[i].name);
		writer_text(&out, "suite", tests[i].suite != NULL ? tests[i].suite : "index");
		writer_end(&out);
	}
}

static void begin(const char *type, const struct fake_test *test)
{
	writer_begin(&out, type);
	writer_text(&out, "test", test->name);
}

static bool is_due(const struct fake_test *test, const char *fault)
{
	return test->starts == 3 && text_equal(environment_text(fault), test->name);
}

/* Gives the share of its speed that the slice keeps. */
static double say_probes(const struct fake_test *test, uint64_t ns)
{
	static uint64_t slices;
	uint64_t in_ten = 0;

	const bool is_pinned = !text_equal(test->name, "pipe");

	if ((is_pinned && environment_text("FAKE_PINNED") == NULL) ||
	    !parse_whole(setting("FAKE_DISTURBED", ""), &in_ten))
		return 1;

	const bool disturbed = slices++ % 10 < in_ten;
	const double clock = share("FAKE_CLOCK", "1");
	const double speed = clock * (disturbed ? 0.5 : 1);
	const uint64_t narrow_ns = (uint64_t)(PROBE_MULTIPLIES / clock);
	const uint64_t wide_ns = narrow_ns * (disturbed ? 9 : 5) / 3;
	const uint64_t stall_ns = (uint64_t)((double)ns * share("FAKE_STALLED", "0"));

	writer_whole(&out, "wide_ns", wide_ns);
	if (environment_text("FAKE_COARSE") != NULL) {
		writer_whole(&out, "best_wide_ns", wide_ns);
		writer_whole(&out, "narrow_ns", narrow_ns);
		writer_whole(&out, "best_narrow_ns", narrow_ns);
		writer_whole(&out, "stall_ns", stall_ns);
	} else {
		const double contention = (double)wide_ns / (double)narrow_ns;
		const bool is_interrupted = (double)(slices % 10) < share("FAKE_INTERRUPTED", "0");
		char *const chunk = text_format(
			"%.15g:%d:0:%.15g:%.4g", rate_of(test) * speed / 2000,
			is_interrupted ? 3500000 : 500000, PROBE_MULTIPLIES / clock, contention);

		if (is_pinned)
			writer_whole(&out, "pinned_ns", ns);
		writer_real(&out, "contention", contention);
		writer_whole(&out, "stalled_ns", stall_ns);
		writer_whole(&out, "stolen_ns", (uint64_t)((double)ns * share("FAKE_STOLEN", "0")));
		writer_text(&out, "chunks", chunk);
		free(chunk);
	}
	return speed * (1 - share("FAKE_STALLED", "0")) * (1 - share("FAKE_MISPLACED", "0"));
}

static void say_placement(const struct fake_test *test)
{
	static uint64_t slices;
	uint64_t in_ten = 0;

	if (!text_equal(test->name, "context1") ||
	    !parse_whole(setting("FAKE_TOGETHER", ""), &in_ten))
		return;
	writer_whole(&out, "pairs", 1);
	writer_whole(&out, "together", slices++ % 10 < in_ten);
}

static void count_as_plugin(uint64_t count)
{
	FILE *const records = fopen(setting("FAKE_RECORDS", "/dev/null"), "a");

	if (records == NULL)
		die("cannot write FAKE_RECORDS");
	fprintf(records,
		"call parent=0 count=%" PRIu64 " name=work\nwindow count=%" PRIu64
		" atomics=0 bytes=0 executed=%" PRIu64 "\n",
		count, count, count);
	fclose(records);
}

static void answer_slice(struct fake_test *test, struct record *request)
{
	enum { COUNTED_LOOPS = 1000 }; /* whatever is asked, as in fake_plugin.awk */
	const double fixed_loops = text_equal(test->name, "command")       ? 1
				   : record_find(request, "loops") != NULL ? COUNTED_LOOPS
									   : 0;
	const uint64_t ns =
		fixed_loops > 0 ? (uint64_t)(fixed_loops * (double)NS_PER_SECOND / rate_of(test))
				: record_whole(request, "ns");
	const double loops =
		fixed_loops > 0 ? fixed_loops : rate_of(test) * (double)ns / (double)NS_PER_SECOND;

	now_ns += record_whole(request, "lead_in_ns");
	if (fixed_loops > 0)
		count_as_plugin(ns);
	begin("slice", test);
	writer_whole(&out, "at_ns", now_ns);
	say_placement(test);
	writer_real(&out, "loops", loops * say_probes(test, ns));
	writer_whole(&out, "ns", ns);
	now_ns += ns + record_whole(request, "tail_ns");
}

static void describe(const struct fake_test *test)
{
	begin("description", test);
	writer_text(&out, "version", setting("FAKE_VERSION", "1"));
	writer_whole(&out, "slice_ns", test->slice_ms * NS_PER_MS);
	writer_whole(&out, "counted_loops", 1000);
	writer_real(&out, "counted_margin",
		    (text_equal(test->name, "spawn") ? 2 : 0.5) *
			    (environment_text("FAKE_RECORDS") != NULL ? 2 : 1));
	if (text_equal(test->name, "context1") && environment_text("FAKE_WAKES") != NULL)
		writer_whole(&out, "wakes_other_cpu", 1);
	writer_text(&out, "unit", test->unit != NULL ? test->unit : "lps");
	if (text_equal(test->unit, "KBps"))
		writer_real(&out, "scale", 4);
	if (test->slice_ms == 0)
		writer_whole(&out, "unsliced", 1);
	if (!text_equal(test->name, "spawn") && !text_equal(test->name, "execl"))
		writer_whole(&out, "threads", 1);
	writer_text(&out, "label", test->label);
	writer_text(&out, "text", "a fake");
}

static void say_latencies(const struct fake_test *test, const char *list)
{
	const char *const comma = strrchr(list, ',');

	begin("latencies", test);
	writer_whole(&out, "max_ns", strtoull(comma != NULL ? comma + 1 : list, NULL, 10));
	writer_text(&out, "list", list);
	writer_end(&out);
}

static void answer_about_test(struct fake_test *test, struct record *request)
{
	if (record_is(request, "start")) {
		test->starts++;

		const bool skipped = text_equal(environment_text("FAKE_SKIP"), test->name);

		test->failed = skipped || is_due(test, "FAKE_FAIL");
		if (!test->failed)
			return;
		begin(skipped ? "skip" : "failure", test);
		writer_text(&out, "text", skipped ? "it lacks a part" : "it was told to fail");
	} else if (test->failed || record_is(request, "drop") || record_is(request, "pinned")) {
		return;
	} else if (record_is(request, "describe")) {
		describe(test);
	} else if (record_is(request, "slice")) {
		answer_slice(test, request);
	} else {
		if (text_equal(test->suite, "latency"))
			say_latencies(test, setting("FAKE_LATENCIES", ""));
		begin("finished", test);
		writer_whole(&out, "idle_copies", is_due(test, "FAKE_IDLE"));
		writer_whole(&out, "all_loops", text_equal(test->name, "command") ? 1 : 1000);
		writer_text(&out, "user_ns", setting("FAKE_USER_NS", "250000"));
		writer_text(&out, "system_ns", setting("FAKE_SYSTEM_NS", "2000000"));
	}
	writer_end(&out);
}

int main(void)
{
	static struct line_reader input;
	FILE *const log = fopen(setting("FAKE_LOG", "/dev/null"), "w");
	uint64_t plans_left = strtoull(setting("FAKE_PLANS", "1000000000"), NULL, 10);
	struct line line;
	struct record request;

	if (log == NULL)
		die("cannot write FAKE_LOG");
	writer_simple(&out, "agent", "protocol", AGENT_PROTOCOL);
	writer_flush(&out);
	while (plans_left > 0 && lines_next(&input, &line)) {
		fprintf(log, "%s\n", line.text);
		record_parse(line.text, &request);
		answer_about_machine(&request);
		for (size_t i = 0; i < COUNT_OF(tests); i++)
			if (text_equal(record_find(&request, "test"), tests[i].name))
				answer_about_test(&tests[i], &request);
		if (record_is(&request, "go")) {
			writer_simple(&out, "done", NULL, NULL);
			writer_flush(&out);
			plans_left--;
		}
	}
	return fclose(log) == 0 ? EXIT_SUCCESS : EXIT_TROUBLE;
}
