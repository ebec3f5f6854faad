#include "base/signals.h"

#include "base/clock.h"
#include "base/number.h"

#include <signal.h>

#define PAUSE_STEP_NS (20 * NS_PER_MS)

static volatile sig_atomic_t caught;
static volatile sig_atomic_t ever_caught;

static void note_interruption(int number)
{
	(void)number;
	caught = ever_caught = 1;
}

void interruption_catch(void)
{
	signals_catch_endings(note_interruption);
}

bool interrupted(void)
{
	return caught != 0;
}

bool interruption_take(void)
{
	const bool was_caught = interrupted();

	caught = 0;
	return was_caught;
}

bool was_ever_interrupted(void)
{
	return ever_caught != 0;
}

void pause_for(uint64_t ns)
{
	const uint64_t end_ns = clock_now_ns() + ns;

	while (!interrupted() && clock_now_ns() < end_ns)
		clock_sleep_until(least(end_ns, clock_now_ns() + PAUSE_STEP_NS));
}
