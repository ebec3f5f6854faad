#include "agent/agent.h"

#include "base/child.h"
#include "base/clock.h"
#include "base/number.h"
#include "base/platform/marks.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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

void counting_end_slice(uint64_t loops)
{
	char digits[24];

	snprintf(digits, sizeof digits, "%" PRIu64, loops);
	mark_text(digits);
	MARK(MARK_SLICE);
}
