#include "base/signals.h"

#include <signal.h>

static volatile sig_atomic_t caught;

static void note_interruption(int number)
{
	(void)number;
	caught = 1;
}

void interruption_catch(void)
{
	signals_catch_endings(note_interruption);
}

bool interrupted(void)
{
	return caught != 0;
}
