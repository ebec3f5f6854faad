#include "base/platform/platform.h"

#include <errno.h>

#if defined(PLATFORM_linux)
#include "base/io.h"
#include "base/number.h"
#include "base/platform/marks.h"
#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <time.h>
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

uint64_t platform_cpu_time_ns(pid_t process)
{
	struct timespec used = {0};
	clockid_t clock = 0;

	if (process > 0 && clock_getcpuclockid(process, &clock) == 0)
		clock_gettime(clock, &used);
	return (uint64_t)used.tv_sec * NS_PER_SECOND + (uint64_t)used.tv_nsec;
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

static bool write_setting(const char *path, const char *text)
{
	const int file = open(path, O_WRONLY);
	const bool is_written = file >= 0 && write_all(file, text, strlen(text));

	if (file >= 0)
		close(file);
	return is_written;
}

const char *platform_join_cgroup(void)
{
	static const char *const CONTROLLERS[2][2] = {{"none", "cpu"}, {"memory", "cpu memory"}};

	mkdir("/cgroup", 0755);
	if (mount("cgroup2", "/cgroup", "cgroup2", 0, NULL) != 0)
		return CONTROLLERS[0][0];

	const bool has_memory = write_setting("/cgroup/cgroup.subtree_control", "+memory");
	const bool has_cpu = write_setting("/cgroup/cgroup.subtree_control", "+cpu");
	const bool has_joined = mkdir("/cgroup/tests", 0755) == 0 &&
				write_setting("/cgroup/tests/cgroup.procs", "0");

	return CONTROLLERS[has_joined && has_memory][has_joined && has_cpu];
}

void platform_set_up_guest(const char *host)
{
	make_randomness_ready();
	mount("proc", "/proc", "proc", 0, NULL);
	mount("sysfs", "/sys", "sysfs", 0, NULL);
	sethostname(host, strlen(host));
}

/* Where QEMU runs its CPUs in turn, the new one gets no turn while the first only waits for it.
 * A helper keeps handing the turn on. */
static _Noreturn void give_way(void)
{
	for (;;) {
		yield_cpu();
		sched_yield();
	}
}

void platform_start_cpu(uint64_t cpu)
{
	char path[64];

	snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%" PRIu64 "/online", cpu);

	const int online = open(path, O_WRONLY);
	const pid_t helper = online >= 0 ? fork() : -1;

	if (helper == 0)
		give_way();
	if (helper > 0) {
		write_all(online, "1", 1);
		kill(helper, SIGKILL);
		waitpid(helper, NULL, 0);
	}
	if (online >= 0)
		close(online);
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

bool platform_load_module(const char *path)
{
	enum { IS_COMPRESSED = 4 };
	const int file = open(path, O_RDONLY | O_CLOEXEC);
	const int flags = text_ends_with(path, ".ko") ? 0 : IS_COMPRESSED;
	const bool is_loaded =
		file >= 0 && (syscall(SYS_finit_module, file, "", flags) == 0 || errno == EEXIST);
	const int error = errno;

	if (file >= 0)
		close(file);
	errno = error;
	return is_loaded;
}

bool platform_make_disk_device(const char *path)
{
	int numbers = open("/sys/block/nvme0n1/dev", O_RDONLY | O_CLOEXEC);
	char text[32] = "";
	char *colon = NULL;

	read_all(numbers, text, sizeof text - 1);
	close_once(&numbers);

	const unsigned long driver = strtoul(text, &colon, 10);

	return *colon == ':' &&
	       mknod(path, S_IFBLK | 0600,
		     makedev((unsigned)driver, (unsigned)strtoul(colon + 1, NULL, 10))) == 0;
}

bool platform_mount(const char *device, const char *folder, const char *file_system)
{
	return mount(device, folder, file_system, file_system == NULL ? MS_BIND : 0, NULL) == 0;
}
#else
bool platform_load_module(const char *path)
{
	(void)path;
	errno = ENOSYS;
	return false;
}

bool platform_make_disk_device(const char *path)
{
	return platform_load_module(path);
}

bool platform_mount(const char *device, const char *folder, const char *file_system)
{
	(void)folder, (void)file_system;
	return platform_load_module(device);
}

bool platform_has_kvm(void)
{
	return false;
}

uint64_t platform_cpu_time_ns(pid_t process)
{
	(void)process;
	return 0;
}

void platform_keep_to_cpus(uint64_t count)
{
	(void)count;
}

const char *platform_join_cgroup(void)
{
	return "none";
}

void platform_set_up_guest(const char *host)
{
	(void)host;
}

void platform_start_cpu(uint64_t cpu)
{
	(void)cpu;
}

void platform_raise_loopback(void)
{
}
#endif
