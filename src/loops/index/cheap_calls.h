/* The calls that `syscall` and `copyout` have in common. A change here changes both workloads. */
#ifndef KINDEX_CHEAP_CALLS_H
#define KINDEX_CHEAP_CALLS_H

#include "base/platform/calls.h"
#include "loop.h"

#include <sys/stat.h>

enum { CLASSIC_UMASK = 022 };

/* A pipe of this copy's own: a shared descriptor would time its reference count. */
static _Thread_local int own_pipe;
static uid_t own_user;

static inline void set_up_cheap_calls(void)
{
	int ends[2];

	must(pipe(ends), "pipe");
	must(close(ends[1]), "close");
	own_pipe = ends[0];
	own_user = getuid();
	if (own_user > (uid_t)-4096)
		loop_fail("getuid was refused");
	umask(CLASSIC_UMASK);
}

static inline void dup_and_close(void)
{
	must(close(must(dup(own_pipe), "dup")), "close");
}

/* POSIX lets none of the three fail, but a seccomp filter can refuse any call. */
static inline void getpid_getuid_umask(void)
{
	must(enter_getpid(), "getpid");
	if (getuid() != own_user)
		loop_fail("getuid gave a wrong answer");
	if (umask(CLASSIC_UMASK) != CLASSIC_UMASK)
		loop_fail("umask gave a wrong answer");
}

#endif
