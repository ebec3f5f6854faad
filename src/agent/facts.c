#include "agent/agent.h"

#include "agent/multiply.h"
#include "base/base.h"
#include "base/child.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/io.h"
#include "base/platform/calls.h"
#include "base/platform/health.h"
#include "base/platform/machine.h"
#include "base/platform/platform.h"
#include "build_settings.h"
#include "model/run/run.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

static void write_number(struct writer *out, const char *name, double number)
{
	writer_begin(out, "machine");
	writer_text(out, "name", name);
	writer_real(out, "number", number);
	writer_end(out);
}

static void write_kernel(struct writer *out, const struct machine *machine)
{
	struct utsname names;
	const bool named = uname(&names) >= 0;

	run_write_fact(out, "host", named ? names.nodename : NULL);
	run_write_fact(out, "os", named ? names.sysname : NULL);
	run_write_fact(out, "kernel", named ? names.release : NULL);
	run_write_fact(out, "kernel_version", named ? names.version : NULL);
	run_write_fact(out, "architecture", named ? names.machine : NULL);
	run_write_fact(out, "kernel_build_id", machine->kernel_build_id);
	run_write_fact(out, "boot_id", machine->boot_id);
	write_number(out, "uptime_s", machine->uptime_s);
	run_write_fact(out, "boot_arguments", machine->boot_arguments);
	write_number(out, TAINT_FACT, platform_taint());
	run_write_fact(out, "clocksource", machine->clocksource);
	write_number(out, "clock_resolution_ns", (double)clock_resolution_ns());
	write_number(out, CLOCK_STEP_FACT, (double)cycles_clock_step_ns());
	run_write_fact(out, "seccomp", machine->seccomp);
	write_number(out, "users", machine->users);
}

static void write_resources(struct writer *out, const struct machine *machine)
{
	char *const file_system = platform_file_system(scratch_folder());
	char *const tmp_system = platform_file_system("/tmp");
	const uint32_t multiply_cycles =
		cycles_clock_step_ns() == 0 ? find_multiply_cycles(cycles_cores()) : 0;

	run_write_fact(out, "cpu_model", machine->cpu_model);
	run_write_fact(out, CORE_KIND_FACT, cycles_cores()->kind);
	write_number(out, MULTIPLY_FACT, multiply_cycles > 0 ? (double)multiply_cycles : NAN);
	write_number(out, "cache_bytes", machine->cache_bytes);
	write_number(out, "cpus", (double)machine_usable_cpus(machine));
	write_number(out, "cpus_online", machine->cpus_online);
	write_number(out, "cpus_allowed", machine->cpus_allowed);
	run_write_fact(out, "governor", machine->governor);
	run_write_fact(out, "hypervisor", machine->hypervisor);
	write_number(out, "memory_bytes", machine->memory_bytes);
	write_number(out, "cgroup_cpus", machine->cgroup_cpus);
	write_number(out, "cgroup_memory_bytes", machine->cgroup_memory_bytes);
	write_number(out, "cgroup_processes", machine->cgroup_processes);
	run_write_fact(out, FILE_SYSTEM_FACT, file_system);
	run_write_fact(out, TMP_SYSTEM_FACT, tmp_system);
	free(file_system);
	free(tmp_system);
}

static void write_build(struct writer *out, const struct machine *machine)
{
	run_write_fact(out, "compiler", COMPILER_NAME);
	run_write_fact(out, "flags", BUILD_FLAGS);
	run_write_fact(out, "libc", machine->libc);
	run_write_fact(out, "linkage", machine->linkage != NULL ? machine->linkage : BUILD_LINKAGE);
	run_write_fact(out, "platform", BUILD_PLATFORM);
	run_write_fact(out, "unforced_calls", UNFORCED_CALLS);
	run_write_fact(out, "libc_entry", platform_libc_entry());
	run_write_fact(out, "gettimeofday", platform_gettimeofday_place());
}

static void write_mitigations(struct writer *out, const struct machine *machine)
{
	for (size_t i = 0; i < machine->mitigation_count; i++) {
		char *const name = text_format("mitigation.%s", machine->mitigations[i].name);

		run_write_fact(out, name, machine->mitigations[i].state);
		free(name);
	}
}

void facts_write_machine(struct writer *out)
{
	struct machine machine = machine_unknown();

	platform_describe(&machine);
	write_kernel(out, &machine);
	write_resources(out, &machine);
	write_build(out, &machine);
	write_mitigations(out, &machine);
	if (init_cgroups() != NULL)
		run_write_fact(out, CGROUPS_FACT, init_cgroups());
	machine_free(&machine);
}

/* Found by trial: a locale may be missing, and some kinds of sort ignore it. */
static const char *sorting_locale(void)
{
	static const char *const WORDS[] = {"/bin/sh", "-c", "{ echo B; echo a; } | sort 2>&1",
					    NULL};
	static const char *const ENVIRONMENT[] = {SHELL_ENVIRONMENT, NULL};
	struct error error = {0};
	char cause[CAUSE_BYTES];
	char first = 0;
	int status = 0;
	int sorted = child_capture(
		(struct child_plan){.words = WORDS, .environment = ENVIRONMENT, .input = NO_INPUT},
		&status, cause, &error);
	const bool worked = sorted >= 0 && status == 0 && read_all(sorted, &first, 1);

	close_once(&sorted);
	return !worked ? NULL : first == 'a' ? SHELL_LOCALE : "C";
}

void facts_write_shell(struct writer *out)
{
	char *const shell = realpath("/bin/sh", NULL);

	run_write_fact(out, SHELL_FACT, shell);
	run_write_fact(out, LOCALE_FACT, sorting_locale());
	free(shell);
}

void facts_write_config(struct writer *out)
{
	enum { RECORD_BYTES = 1024, MOST_BYTES = 4 << 20 };
	char *const path = platform_config_path();
	const struct bytes file = path != NULL ? bytes_of_file(path, MOST_BYTES, &(struct error){0})
					       : (struct bytes){0};
	char digits[2 * RECORD_BYTES + 1];

	for (size_t i = 0; i < file.size; i++) {
		snprintf(digits + 2 * (i % RECORD_BYTES), sizeof "ff", "%02x", file.data[i]);
		if ((i + 1) % RECORD_BYTES == 0 || i + 1 == file.size)
			writer_simple(out, "config", "hex", digits);
	}
	free(file.data);
	free(path);
}

static int kernel_log = -1;

static void write_log(struct writer *out)
{
	for (char *message = platform_read_log(kernel_log); message != NULL;
	     message = platform_read_log(kernel_log)) {
		writer_simple(out, "log", RECORD_TEXT_KEY, message);
		free(message);
	}
}

void facts_follow_log(struct writer *out)
{
	kernel_log = platform_open_log();
	write_log(out);
}

static double cpu_seconds(int whose)
{
	struct rusage usage = {0};

	getrusage(whose, &usage);
	return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
	       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

void facts_write_state(struct writer *out)
{
	struct machine_state state = {NAN, NAN, NAN, NAN};

	write_log(out);
	platform_read_state(&state);
	writer_begin(out, "state");
	writer_whole(out, "at_ns", clock_now_ns());
	writer_whole(out, "time_ms", clock_calendar_ms());
	writer_real(out, "load", state.load);
	writer_real(out, "steal_ticks", state.steal_ticks);
	writer_real(out, "total_ticks", state.total_ticks);
	writer_real(out, "busy_s", state.busy_s);
	writer_real(out, "taint", platform_taint());
	writer_real(out, "own_s", cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN));
	writer_end(out);
}
