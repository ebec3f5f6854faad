#include "base/platform/platform.h"

#include "base/child.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(PLATFORM_linux)
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#endif

/* Exit statuses of a trial. */
enum outcome { RETURNED, UNKNOWN, BY_SYSCALL, BY_INT80, BY_VDSO, IN_USER, IN_KERNEL, OUTCOMES };

static void give_up(int number)
{
	(void)number;
	_exit(UNKNOWN);
}

static enum outcome outcome_of(void (*attempt)(void))
{
	const pid_t child = fork();

	if (child < 0)
		return UNKNOWN;
	if (child == 0) {
		/* Caught, so that the trial leaves no core file and no line in the kernel's log. */
		signal(SIGSEGV, give_up);
		signal(SIGSYS, give_up);
		setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
		attempt();
		_exit(RETURNED);
	}

	const int status = child_wait(child);

	return WIFEXITED(status) && WEXITSTATUS(status) < OUTCOMES
		       ? (enum outcome)WEXITSTATUS(status)
		       : UNKNOWN;
}

bool platform_survives(void (*attempt)(void))
{
	return outcome_of(attempt) == RETURNED;
}

#if defined(PLATFORM_linux) && (defined(__x86_64__) || defined(__i386__))
/* A signal that a process sends itself arrives just after the instruction that entered. */
static void look_behind(int number, siginfo_t *news, void *context)
{
	const greg_t *const registers = ((const ucontext_t *)context)->uc_mcontext.gregs;
#if defined(__x86_64__)
	const uint8_t *const next = *(const uint8_t *const *)&registers[REG_RIP];
#else
	const uint8_t *const next = *(const uint8_t *const *)&registers[REG_EIP];
#endif

	(void)number;
	(void)news;
	if (next[-2] == 0x0f && next[-1] == 0x05)
		_exit(BY_SYSCALL);
	if (next[-2] != 0xcd || next[-1] != 0x80)
		_exit(UNKNOWN);
	/* The vDSO's fast instruction returns past an int 0x80 that follows it. */
	_exit(next[-4] == 0x0f && (next[-3] == 0x34 || next[-3] == 0x05) ? BY_VDSO : BY_INT80);
}

static void try_libc_entry(void)
{
	sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = look_behind, .sa_flags = SA_SIGINFO},
		  NULL);
	kill(getpid(), SIGUSR1);
}
#else
static void try_libc_entry(void)
{
}
#endif

#if defined(PLATFORM_linux)
/* Under a filter that refuses every call but exit_group, only user space can tell the time.
 * <linux/filter.h> and <linux/seccomp.h> are not among every libc's headers. */
static void try_gettimeofday(void)
{
	enum { LOAD_WORD = 0x20, JUMP_IF_EQUAL = 0x15, RETURN = 0x06, FILTER_MODE = 2 };
	enum { ALLOW = 0x7fff0000, REFUSE = 0x00050001 };
	static const struct step {
		uint16_t code;
		uint8_t if_true;
		uint8_t if_false;
		uint32_t operand;
	} STEPS[] = {{LOAD_WORD, 0, 0, 0},
		     {JUMP_IF_EQUAL, 0, 1, SYS_exit_group},
		     {RETURN, 0, 0, ALLOW},
		     {RETURN, 0, 0, REFUSE}};
	const struct {
		uint16_t count;
		const struct step *steps;
	} filter = {sizeof STEPS / sizeof STEPS[0], STEPS};
	struct timeval now = {0};

	if (prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) != 0 ||
	    prctl(PR_SET_SECCOMP, (unsigned long)FILTER_MODE, &filter, 0UL, 0UL) != 0)
		return;
	/* musl gives 0 even if the clock could not be read, but then sets errno. */
	errno = 0;
	syscall(SYS_exit_group, gettimeofday(&now, NULL) == 0 && errno == 0 ? IN_USER : IN_KERNEL);
}
#else
static void try_gettimeofday(void)
{
}
#endif

static const char *const WORDS[OUTCOMES] = {
	[BY_SYSCALL] = "syscall", [BY_INT80] = "int80",   [BY_VDSO] = "vdso",
	[IN_USER] = "user",       [IN_KERNEL] = "kernel",
};

const char *platform_libc_entry(void)
{
	return WORDS[outcome_of(try_libc_entry)];
}

const char *platform_gettimeofday_place(void)
{
	return WORDS[outcome_of(try_gettimeofday)];
}
