/* Any other Unix: only what needs no call of one system's own. */
#include "base/platform/machine.h"

void platform_describe(struct machine *machine)
{
	platform_describe_common(machine);
}

void platform_read_state(struct machine_state *state)
{
	(void)state; /* POSIX has neither a load average nor steal time */
}
