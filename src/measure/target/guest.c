#include "measure/target/guest.h"

#include "base/base.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "model/run/run.h"
#include "model/splat.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINES_SHOWN = 20, BYTES_SEARCHED = 32768 };

/* An idle guest's ticks take less than one part in this many of a CPU. */
enum { IDLE_SHARE = 40 };

/* Reading leaves the file's offset alone, since QEMU shares it. */
static char *read_end(int console)
{
	char *const text = allocate(BYTES_SEARCHED + 1, 1);
	struct stat log = {0};

	fstat(console, &log);

	const ssize_t size = pread(console, text, BYTES_SEARCHED,
				   log.st_size > BYTES_SEARCHED ? log.st_size - BYTES_SEARCHED : 0);

	for (ssize_t i = 0; i < size; i++)
		if (text[i] == '\0')
			text[i] = ' ';
	return text;
}

void console_show_end(int console)
{
	char *const text = read_end(console);
	char **lines = NULL;
	size_t count = 0;

	for (char *line = strtok(text, "\r\n"); line != NULL; line = strtok(NULL, "\r\n"))
		*APPEND(lines, count) = line;
	complain(count > 0 ? "the last lines on its console:" : "its console stayed empty");
	for (size_t i = 0; i < count; i++) {
		if (i + LINES_SHOWN < count && !is_splat_headline(lines[i]) &&
		    !text_starts_with(lines[i], "kindex: "))
			continue;
		text_make_printable(lines[i]);
		complain_further(lines[i]);
	}
	free(lines);
	free(text);
}

/* QEMU then keeps the guest paused for good, and does not exit. */
static bool console_shows_kvm_failure(int console)
{
	char *const text = read_end(console);
	const bool failed = strstr(text, "KVM internal error") != NULL ||
			    strstr(text, "KVM: entry failed") != NULL ||
			    strstr(text, "error: kvm run failed") != NULL;

	free(text);
	return failed;
}

static char *explain_end(struct link *link, int wait_status)
{
	const char *const what =
		link->frames > 0 ? "the guest went down" : "the kernel did not boot";
	char cause[CAUSE_BYTES];

	if (wait_status == 0)
		return text_format("%s: it panicked or reset itself", what);
	link->emulator_failed = true;
	cause_of_exit(cause, "QEMU", wait_status);
	return text_format("%s: %s", what, cause);
}

static char *explain_silence(const struct link *link)
{
	return text_copy(link->frames > 0 ? "the guest stopped answering"
					  : "the kernel did not boot in time (if it is only slow, "
					    "raise --boot-timeout)");
}

/* A guest that is at work is charged its CPU time, so that a loaded host does not fail it. */
static void forgive_starvation(struct link *link, uint64_t waited_ns)
{
	const uint64_t cpu_ns = platform_cpu_time_ns(link->process);
	const uint64_t used_ns = cpu_ns - least(cpu_ns, link->progress.cpu_ns);

	link->progress.cpu_ns = cpu_ns;
	if (used_ns < waited_ns && used_ns > waited_ns / IDLE_SHARE)
		link->patience_ns += waited_ns - used_ns;
}

static void follow_boot(struct link *link, uint64_t waited_ns)
{
	struct progress *const progress = &link->progress;
	struct stat log = {0};

	if (fstat(link->console, &log) == 0 && (uint64_t)log.st_size > progress->console_bytes)
		link->patience_ns = progress->silence_ns;
	progress->console_bytes = (uint64_t)log.st_size;
	progress->boot_left_ns -= least(progress->boot_left_ns, waited_ns);
	link->patience_ns = least(link->patience_ns, progress->boot_left_ns);
}

static void look_in(struct link *link, uint64_t waited_ns)
{
	forgive_starvation(link, waited_ns);
	if (link->frames == 0)
		follow_boot(link, waited_ns);
	if (!console_shows_kvm_failure(link->console))
		return;
	link->emulator_failed = true;
	link_fail_by_us(link, text_copy("KVM cannot run this guest (--accel tcg emulates it)"));
}

static void meet_plugin(struct link *link)
{
	char *const origin = link->plugin != NULL ? plugin_read_origin(link->plugin) : NULL;

	if (origin != NULL)
		link_add_fact(link, SYMBOLS_FACT, origin);
	else if (link->plugin != NULL)
		link_fail_by_us(
			link,
			text_copy("the guest's programs do not speak to the plugin; rebuild them"));
}

/* A guest may have no calendar clock, and a counted one's leaps ahead. */
const struct peer GUEST_PEER = {explain_end, explain_silence, look_in, meet_plugin,
				.lacks_calendar = true};
