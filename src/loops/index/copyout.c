/* The calls of `syscall`, and two that copy a result out to user memory. */
#include "cheap_calls.h"

#include <sys/ioctl.h>

static void run(uint64_t loops)
{
	int waiting = 0;

	while (loops-- > 0) {
		must(ioctl(own_pipe, FIONREAD, &waiting), "ioctl");
		dup_and_close();
		must(enter_gettimeofday(), "gettimeofday");
		getpid_getuid_umask();
	}
}

const struct loop LOOP = {
	.name = "copyout",
	.suite = "index",
	.label = "System Call Overhead (copyout)",
	.unit = "lps",
	.summary = "the calls of syscall, with ioctl(FIONREAD) and gettimeofday",
	.version = 1,
	.slice_ms = 10,
	.counted_loops = 4000,
	.counted_margin_permille = 5,
	.one_process = true,
	THREAD_SAFE,
	.set_up = set_up_cheap_calls,
	.run = run,
};
