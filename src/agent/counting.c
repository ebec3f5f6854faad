#include "agent/agent.h"

#include "base/child.h"
#include "base/clock.h"
#include "base/io.h"
#include "base/number.h"
#include "base/platform/marks.h"
#include "base/platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Before and after a slice: some grace periods of RCU, after which the kernel has freed what the
 * set-up or the loops left. */
#define REST_NS (100 * NS_PER_MS)

/* The variables, which follow the code, are half of the list. */
static void send_symbols(bool with_variables)
{
	const int symbols = open("/proc/kallsyms", O_RDONLY | O_CLOEXEC);
	char block[4096 + 1];
	ssize_t size = 0;

	while (symbols >= 0 && (size = read(symbols, block, sizeof block - 1)) > 0) {
		block[size] = '\0';
		mark_text(block);
		if (!with_variables && strstr(block, " _etext\n") != NULL)
			break;
	}
	if (symbols >= 0)
		close(symbols);
}

void counting_begin(const struct guest_settings *settings)
{
	if (settings->sends_symbols)
		send_symbols(settings->sends_variables);
	/* Or else one test would be booked for what later ones depend on. */
	platform_raise_loopback();
	MARK(MARK_BOOTED);
	clock_sleep_until(clock_now_ns() + 10 * NS_PER_MS);

	/* This reaches some hundreds of functions, all over the kernel. */
	const pid_t child = fork();

	if (child == 0)
		_exit(0);
	if (child > 0)
		child_wait(child);
	MARK(MARK_READY);
}

struct request counting_begin_slice(const struct group *group, struct record *request)
{
	const bool runs_whole = launch_runs_whole(&group->launch);
	const bool takes_turns = record_find(request, "rounds") != NULL;
	const uint64_t start = clock_now_ns() + REST_NS;

	if (takes_turns) {
		int turns = open(TURNS_FILE, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);

		if (turns < 0 || ftruncate(turns, sizeof(uint32_t)) != 0)
			die("agent: cannot make " TURNS_FILE ": %s", strerror(errno));
		close_once(&turns);
	}
	mark_text(record_text(request, "unit"));
	MARK(MARK_UNIT);
	return (struct request){
		.kind = takes_turns                           ? REQUEST_SLICE_IN_TURNS
			: runs_whole || group->copy_count > 1 ? REQUEST_SLICE_COUNTED_ONCE
							      : REQUEST_SLICE_COUNTED,
		.copies = (uint32_t)group->copy_count,
		.rounds =
			takes_turns ? (uint32_t)record_within(request, "rounds", 1, UINT32_MAX) : 0,
		.window = {.open = start, .stop = start},
		.loops = runs_whole ? 1 : record_within(request, "loops", 1, UINT32_MAX)};
}

void counting_end_slice(const struct tally *total)
{
	char digits[48];

	clock_sleep_until(clock_now_ns() + REST_NS);
	snprintf(digits, sizeof digits, "%" PRIu64 " %" PRIu64, (uint64_t)total->loops,
		 (uint64_t)total->loops + total->lead_in_loops);
	mark_text(digits);
	MARK(MARK_SLICE);
}
