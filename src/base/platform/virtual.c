#include "base/platform/platform.h"

#if defined(PLATFORM_linux)
#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <unistd.h>

bool platform_has_kvm(void)
{
	/* <linux/kvm.h> is not among every libc's headers. */
	enum { CREATE_VM = _IO(0xAE, 1) };
	const int kvm = open("/dev/kvm", O_RDWR | O_CLOEXEC);
	const int guest = kvm >= 0 ? ioctl(kvm, CREATE_VM, 0) : -1;

	if (guest >= 0)
		close(guest);
	if (kvm >= 0)
		close(kvm);
	return guest >= 0;
}

void platform_keep_to_cpus(uint64_t count)
{
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
		return;
	for (size_t cpu = 0; (uint64_t)CPU_COUNT(&allowed) > count; cpu++)
		CPU_CLR(cpu, &allowed);
	sched_setaffinity(0, sizeof allowed, &allowed);
}

void platform_set_up_guest(const char *host)
{
	mount("proc", "/proc", "proc", 0, NULL);
	mount("sysfs", "/sys", "sysfs", 0, NULL);
	sethostname(host, strlen(host));
}

void platform_raise_loopback(void)
{
	const int handle = socket(AF_INET, SOCK_DGRAM, 0);
	struct ifreq device = {.ifr_name = "lo", .ifr_flags = IFF_UP | IFF_LOOPBACK};

	if (handle < 0)
		return;
	ioctl(handle, SIOCSIFFLAGS, &device);
	close(handle);
}
#else
bool platform_has_kvm(void)
{
	return false;
}

void platform_keep_to_cpus(uint64_t count)
{
	(void)count;
}

void platform_set_up_guest(const char *host)
{
	(void)host;
}

void platform_raise_loopback(void)
{
}
#endif
