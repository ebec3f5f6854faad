/* filtered COMMAND...: runs a command under a seccomp filter that allows everything. The filter
 * reads an argument, so the kernel cannot cache its answer and must run it on every call. */
#include "base/base.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int count, char **words)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	const struct sock_fprog program = {COUNT_OF(steps), steps};

	if (count < 2)
		die("usage: filtered COMMAND...");
	if (prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) == 0 &&
	    prctl(PR_SET_SECCOMP, (unsigned long)SECCOMP_MODE_FILTER, &program) == 0)
		execvp(words[1], &words[1]);
	die("filtered %s: %s", words[1], strerror(errno));
}
