#include "base/platform/health.h"

#include <math.h>
#include <stddef.h>

#if defined(PLATFORM_linux)
#include "base/base.h"
#include "base/platform/linux/linux.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

double platform_taint(void)
{
	return procfs_number("/proc/sys/kernel", "tainted", 0);
}

char *platform_config_path(void)
{
	static const char BUILT_IN[] = "/proc/config.gz";
	struct utsname names;
	struct sysinfo system;
	struct stat file;

	if (access(BUILT_IN, R_OK) == 0)
		return text_copy(BUILT_IN);
	if (uname(&names) != 0 || sysinfo(&system) != 0)
		return NULL;

	char *const installed = text_format("/boot/config-%s", names.release);

	/* One that was installed since the boot is another build's. */
	if (stat(installed, &file) == 0 && file.st_mtime <= time(NULL) - (time_t)system.uptime)
		return installed;
	free(installed);
	return NULL;
}

int platform_open_log(void)
{
	return open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

/* A read gives one entry, "PRIORITY,NUMBER,TIME,FLAGS;MESSAGE". */
char *platform_read_log(int log)
{
	enum { KERNEL_PRIORITIES = 8 }; /* what programs wrote has a higher one */
	char entry[8192 + 1];

	for (;;) {
		const ssize_t size = read(log, entry, sizeof entry - 1);

		/* EPIPE says that older entries were overwritten. */
		if (size < 0 && errno == EPIPE)
			continue;
		if (size <= 0)
			return NULL;
		entry[size] = '\0';
		entry[strcspn(entry, "\n")] = '\0';
		if (strtoul(entry, NULL, 10) < KERNEL_PRIORITIES && strchr(entry, ';') != NULL)
			return text_copy(strchr(entry, ';') + 1);
	}
}
#else
double platform_taint(void)
{
	return NAN;
}

char *platform_config_path(void)
{
	return NULL;
}

int platform_open_log(void)
{
	return -1;
}

char *platform_read_log(int log)
{
	(void)log;
	return NULL;
}
#endif
