#include "stats/random.h"

#include "base/clock.h"

#include <unistd.h>

uint64_t random_next(uint64_t *state)
{
	uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return mixed ^ mixed >> 31;
}

uint64_t random_below(uint64_t *state, uint64_t bound)
{
	/* Bounds are tiny beside 2^64, so the remainder's bias is too. */
	return random_next(state) % bound;
}

uint64_t random_fresh(void)
{
	uint64_t state = clock_now_ns() ^ clock_calendar_ms() << 24 ^ (uint64_t)getpid() << 40;

	return random_next(&state);
}
