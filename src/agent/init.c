#include "agent/agent.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/platform/machine.h"
#include "base/platform/platform.h"
#include "base/source.h"
#include "model/agent_protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define IDLE_STEP_NS (500 * NS_PER_MS)
#define IDLE_BUSY_S 0.025
#define MOST_IDLE_STEPS 20

static const char *cgroups;

const char *init_cgroups(void)
{
	return cgroups;
}

bool init_is_due(void)
{
	return getpid() == 1 && access(GUEST_LINK, F_OK) == 0;
}

static void open_link(void)
{
	const int link = open(GUEST_LINK, O_RDWR | O_NOCTTY);
	struct termios modes;

	if (link < 0 || tcgetattr(link, &modes) != 0)
		die("agent: the kernel has no driver for the port to the host: %s (it needs "
		    "CONFIG_SERIAL_8250=y with two ports; on arm64, CONFIG_SERIAL_8250_PCI=y)",
		    strerror(errno));
	modes.c_iflag = 0;
	modes.c_oflag = 0;
	modes.c_lflag = 0;
	modes.c_cflag |= CLOCAL;
	modes.c_cc[VMIN] = 1;
	modes.c_cc[VTIME] = 0;
	/* An emulated port takes its time-outs from the speed. */
	cfsetispeed(&modes, B38400);
	cfsetospeed(&modes, B38400);
	if (tcsetattr(link, TCSAFLUSH, &modes) != 0 || dup2(link, STDIN_FILENO) < 0 ||
	    dup2(link, STDOUT_FILENO) < 0)
		die("agent: cannot set up the port to the host: %s", strerror(errno));
	close(link);
}

static double busy_seconds(void)
{
	struct machine_state state = {NAN, NAN, NAN, NAN};

	platform_read_state(&state);
	return state.busy_s;
}

static struct guest_settings take_settings(void)
{
	struct error error = {0};
	struct source *const source = source_open(GUEST_SETTINGS, UINT64_MAX, &error);
	struct guest_settings settings = {0};
	struct record record;

	die_on(&error);
	if (!source_next(source) || !parse_whole(source->line.text, &settings.settle_s))
		source_refuse(source, "this is no number of seconds");
	if (source_next(source) && chdir(source->line.text) != 0)
		source_refuse(source, "%s", strerror(errno));
	if (source_next(source))
		setenv("PATH", source->line.text, 1);
	if (source_next(source) && record_parse(source->line.text, &record) == NULL) {
		settings.late_cpus = record_whole(&record, "late_cpus");
		settings.file_system = text_copy(record_find(&record, "fs"));
		settings.has_disk = record_whole(&record, "disk") == 1;
		settings.has_plugin = record_whole(&record, "plugin") == 1;
		settings.sends_symbols = record_whole(&record, "symbols") == 1;
		settings.sends_variables = record_whole(&record, "variables") == 1;
	}
	die_on(&error);
	source_close(source);
	return settings;
}

/* Self-tests and deferred probing go on after process 1 has started. */
static void settle(uint64_t seconds)
{
	clock_sleep_until(clock_now_ns() + seconds * NS_PER_SECOND);
	for (int step = 0; step < MOST_IDLE_STEPS; step++) {
		const double before = busy_seconds();

		clock_sleep_until(clock_now_ns() + IDLE_STEP_NS);
		if (isnan(before) || busy_seconds() - before < IDLE_BUSY_S)
			return;
	}
}

void init_take_over(void)
{
	platform_set_up_guest("qemu");
	open_link();

	const struct guest_settings settings = take_settings();

	cgroups = platform_join_cgroup();
	mounts_load_modules();
	if (settings.file_system != NULL)
		mounts_cover_tmp(settings.file_system, settings.has_disk);
	settle(settings.settle_s);
	/* Only now, since their ticks would make the wait dear. */
	for (uint64_t cpu = 1; cpu <= settings.late_cpus; cpu++)
		platform_start_cpu(cpu);
	if (settings.has_plugin)
		counting_begin(&settings);
}
