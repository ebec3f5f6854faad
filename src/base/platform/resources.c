#include "base/platform/platform.h"

#include "base/base.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(PLATFORM_linux)
#include "base/platform/linux/linux.h"

#include <math.h>
#include <sched.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <sys/wait.h>

enum { MOST_CPUS = 16384, MOST_TRIED_PROCESSES = 256 };

/* Positions in /proc/PID/stat, for a program whose name has no space. */
enum { PARENT_POSITION = 3, CPU_POSITION = 38 };

static cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];

uint64_t platform_pinnable_cpus(void)
{
	if (CPU_COUNT_S(sizeof allowed, allowed) == 0)
		sched_getaffinity(0, sizeof allowed, allowed);
	return (uint64_t)CPU_COUNT_S(sizeof allowed, allowed);
}

static bool pin_process(pid_t process, uint64_t position)
{
	const uint64_t cpus = platform_pinnable_cpus();
	cpu_set_t only[MOST_CPUS / CPU_SETSIZE];
	uint64_t passed = 0;

	if (cpus == 0)
		return false;
	CPU_ZERO_S(sizeof only, only);
	for (size_t cpu = 0; cpu < MOST_CPUS; cpu++)
		if (CPU_ISSET_S(cpu, sizeof allowed, allowed) && passed++ == position % cpus)
			CPU_SET_S(cpu, sizeof only, only);
	return sched_setaffinity(process, sizeof only, only) == 0;
}

bool platform_pin(uint64_t position)
{
	return pin_process(0, position);
}

/* The libraries' own function takes numbers as pointers. */
static bool trace(long request, pid_t process, uintptr_t datum)
{
	return syscall(SYS_ptrace, request, (long)process, 0L, datum) == 0;
}

void platform_await_tracer(void)
{
	trace(PTRACE_TRACEME, 0, 0);
}

static bool pin_forked(pid_t parent, uint64_t position)
{
	unsigned long forked = 0;

	return trace(PTRACE_GETEVENTMSG, parent, (uintptr_t)&forked) &&
	       waitpid((pid_t)forked, NULL, __WALL) >= 0 && pin_process((pid_t)forked, position) &&
	       trace(PTRACE_DETACH, (pid_t)forked, 0);
}

int platform_pin_children(pid_t child)
{
	uint64_t forks = 0;
	int status = 0;

	while (waitpid(child, &status, 0) == child) {
		if (!WIFSTOPPED(status))
			return status;
		/* The first stop is that of its exec. */
		if (!trace(PTRACE_SETOPTIONS, child, PTRACE_O_TRACEFORK) ||
		    (status >> 16 == PTRACE_EVENT_FORK && !pin_forked(child, forks++)) ||
		    !trace(PTRACE_CONT, child,
			   WSTOPSIG(status) == SIGTRAP ? 0 : (uintptr_t)WSTOPSIG(status)))
			break;
	}
	return -1;
}

bool platform_forgo_preemption(void)
{
	/* musl's own function always fails. */
	return syscall(SYS_sched_setscheduler, 0, SCHED_FIFO,
		       &(struct sched_param){.sched_priority = 1}) == 0;
}

static double number_about(pid_t process, const char *file, size_t position)
{
	char *const folder = text_format("/proc/%d/task/%d", process, process);
	const double number = procfs_number(folder, file, position);

	free(folder);
	return number;
}

pid_t platform_child_of(pid_t parent)
{
	const double listed = number_about(parent, "children", 0);

	if (!isnan(listed))
		return (pid_t)listed;
	/* That file needs CONFIG_PROC_CHILDREN. */
	for (pid_t later = parent + 1; later <= parent + MOST_TRIED_PROCESSES; later++)
		if (number_about(later, "stat", PARENT_POSITION) == (double)parent)
			return later;
	return 0;
}

int32_t platform_cpu_of(pid_t process)
{
	const double cpu = number_about(process, "stat", CPU_POSITION);

	return isnan(cpu) ? -1 : (int32_t)cpu;
}

char *platform_file_system(const char *folder)
{
	static const struct {
		uint32_t magic;
		const char *name;
	} KINDS[] = {
		{0xef53, "ext2/3/4"},  {0x58465342, "xfs"},   {0x9123683e, "btrfs"},
		{0x01021994, "tmpfs"}, {0x858458f6, "ramfs"}, {0x794c7630, "overlay"},
		{0x6969, "nfs"},       {0xf2f52010, "f2fs"},  {0x2fc12fc1, "zfs"},
	};
	struct statfs system;

	if (statfs(folder, &system) != 0)
		return NULL;
	for (size_t i = 0; i < COUNT_OF(KINDS); i++)
		if (KINDS[i].magic == (uint32_t)system.f_type)
			return text_copy(KINDS[i].name);
	return text_format("type 0x%" PRIx32, (uint32_t)system.f_type);
}
#else
uint64_t platform_pinnable_cpus(void)
{
	return 0;
}

bool platform_forgo_preemption(void)
{
	errno = ENOSYS;
	return false;
}

bool platform_pin(uint64_t position)
{
	(void)position;
	errno = ENOSYS;
	return false;
}

void platform_await_tracer(void)
{
}

int platform_pin_children(pid_t child)
{
	(void)child;
	errno = ENOSYS;
	return -1;
}

pid_t platform_child_of(pid_t parent)
{
	(void)parent;
	return 0;
}

int32_t platform_cpu_of(pid_t process)
{
	(void)process;
	return -1;
}

char *platform_file_system(const char *folder)
{
	(void)folder;
	return NULL;
}
#endif

void platform_kill_session(pid_t leader)
{
	DIR *const processes = opendir("/proc");

	if (processes == NULL)
		return;
	for (const struct dirent *entry = readdir(processes); entry != NULL;
	     entry = readdir(processes)) {
		const pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
		const pid_t group =
			process > 0 && getsid(process) == leader ? getpgid(process) : -1;

		/* Its whole group, in case it has just forked. */
		if (group > 1)
			kill(-group, SIGKILL);
	}
	closedir(processes);
}

void *platform_map_memory(size_t bytes)
{
#if defined(MAP_ANON)
	void *const start =
		mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);

	return start != MAP_FAILED ? start : NULL;
#else
	return aligned_alloc((size_t)sysconf(_SC_PAGESIZE), bytes);
#endif
}

void platform_avoid_huge_pages(void *start, size_t bytes)
{
#if defined(MADV_NOHUGEPAGE)
	madvise(start, bytes, MADV_NOHUGEPAGE);
#endif
	(void)start;
	(void)bytes;
}

int platform_open_nameless(const char *folder)
{
#if defined(O_TMPFILE)
	const int nameless = open(folder, O_TMPFILE | O_RDWR | O_EXCL, 0600);

	if (nameless >= 0)
		return nameless;
#endif
	char *const path = text_format("%s/kindex.XXXXXX", folder);
	const int file = mkstemp(path);
	const int error = errno;

	if (file >= 0)
		unlink(path);
	free(path);
	errno = error;
	return file;
}
