/* Credentials are copied, checked and committed, and the old ones are freed after an RCU grace
 * period. */
#include "call.h"

static uid_t own_user;

static void set_up(void)
{
	own_user = getuid();
	must_or_skip(setuid(own_user), "setuid");
}

static void run(uint64_t loops)
{
	while (loops-- > 0)
		must(setuid(own_user), "setuid");
}

const struct loop LOOP = {
	.name = "setuid",
	.label = "Call setuid",
	.summary = "setuid to one's own id",
	.options = "MULTIUSER",
	.version = 1,
	ONE_CALL,
	.set_up = set_up,
	.run = run,
};
