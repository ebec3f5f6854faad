/* For the programs that watch over others. */
#include "base/platform/platform.h"

#include "base/clock.h"
#include "base/number.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#if defined(PLATFORM_linux)
#include <sys/prctl.h>
#elif defined(__sun)
#include <sys/filio.h>
#endif

void platform_die_with_parent(void)
{
#if defined(PLATFORM_linux)
	prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
#endif
}

void platform_adopt_orphans(void)
{
#if defined(PLATFORM_linux)
	prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
#endif
}

/* The line reads "PID (NAME) STATE PARENT ...", and NAME may hold anything. */
static bool is_our_child(pid_t process, const char *spared)
{
	char line[128] = "";

	snprintf(line, sizeof line, "/proc/%ld/stat", (long)process);

	FILE *const file = fopen(line, "r");

	if (file == NULL)
		return false;
	line[fread(line, 1, sizeof line - 1, file)] = '\0';
	fclose(file);

	const char *const name = strchr(line, '(');
	char *const end = strrchr(line, ')');

	if (name == NULL || end == NULL || strlen(end) < strlen(") S 1"))
		return false;
	*end = '\0';
	return strtol(end + strlen(") S "), NULL, 10) == getpid() && strcmp(name + 1, spared) != 0;
}

size_t platform_children(pid_t *children, size_t most, const char *spared)
{
	char own[32] = "";
	/* The /proc of another namespace numbers its processes differently. */
	const bool is_ours = readlink("/proc/self", own, sizeof own - 1) > 0 &&
			     strtol(own, NULL, 10) == getpid();
	DIR *const processes = is_ours ? opendir("/proc") : NULL;
	size_t count = 0;

	if (processes == NULL)
		return 0;
	for (const struct dirent *entry = readdir(processes); entry != NULL && count < most;
	     entry = readdir(processes)) {
		const pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);

		if (process > 0 && is_our_child(process, spared))
			children[count++] = process;
	}
	closedir(processes);
	return count;
}

void platform_name_process(const char *name)
{
#if defined(PLATFORM_linux)
	prctl(PR_SET_NAME, name, 0UL, 0UL, 0UL);
#endif
	(void)name;
}

size_t platform_bytes_waiting(int descriptor)
{
	int bytes = 0;

	return ioctl(descriptor, FIONREAD, &bytes) == 0 ? (size_t)bytes : 0;
}

uint64_t platform_time_asleep_ns(void)
{
#if defined(PLATFORM_linux)
	struct timespec since_boot;

	if (clock_gettime(CLOCK_BOOTTIME, &since_boot) == 0) {
		const uint64_t total =
			(uint64_t)since_boot.tv_sec * NS_PER_SECOND + (uint64_t)since_boot.tv_nsec;

		return total - least(total, clock_now_ns());
	}
#endif
	return 0;
}

uint32_t platform_terminal_columns(int descriptor)
{
#if defined(TIOCGWINSZ)
	struct winsize size;

	if (ioctl(descriptor, TIOCGWINSZ, &size) == 0)
		return size.ws_col;
#endif
	(void)descriptor;
	return 0;
}
