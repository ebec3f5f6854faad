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

/* Until its generator is ready, the kernel takes a slow path for each random number, which doubles
 * the cost of making a file. When that ends would depend on the tests before. */
static void make_randomness_ready(void)
{
	enum { ADD_ENTROPY = _IOW('R', 3, int[2]), SEED_BYTES = 64 };
	const struct {
		int bits;
		int bytes;
		unsigned char seed[SEED_BYTES];
	} entropy = {.bits = 8 * SEED_BYTES, .bytes = SEED_BYTES};
	const int device = open("/dev/urandom", O_WRONLY);

	if (device < 0)
		return;
	ioctl(device, ADD_ENTROPY, &entropy);
	close(device);
}

void platform_set_up_guest(const char *host)
{
	make_randomness_ready();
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
