#include "measure/target/qemu_command.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/target/emulator.h"
#include "measure/target/plugin.h"
#include "model/plugin_protocol.h"
#include "model/run/run.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* With 512 MB or less, a kernel turns huge pages off. */
enum { USUAL_MEMORY_MB = 1024 };

/* A random layout changes a process's page tables and faults, by 5% in spawn. With CPUs that run in
 * turn, some kernels hang as they start the second, so the agent does that. The rest skips
 * self-tests of ciphers and of a source of entropy, which no loop uses. */
#define COUNTING_BOOT                                                                              \
	"norandmaps nokaslr maxcpus=1 cryptomgr.notests initcall_blacklist=jent_mod_init"

/* The first two spare each CPU seconds of calibration. Without the last, a kernel that boots on one
 * CPU patches its lock prefixes away. */
#define X86_COUNTING_BOOT "tsc_early_khz=1000000 lpj=4000000 no_timer_check noreplace-smp"

/* A kernel picks its code by the CPU, and each QEMU's `max` is another one. This is x86-64-v3 with
 * what QEMU 7.2 has of the features that kernels look for. Five-level paging and `rep movsb` are
 * left out, since they are fast in silicon and slow when emulated. */
#define X86_CPU                                                                                    \
	"qemu64-v1,+ssse3,+sse4.1,+sse4.2,+popcnt,+abm,+movbe,+bmi1,+bmi2,+adx,+aes,+pclmulqdq,+"  \
	"avx,+avx2,+fma,+f16c,+xsave,+xsaveopt,+xgetbv1,+fsgsbase,+smep,+smap,+umip,+pku,+"        \
	"pdpe1gb,+rdtscp,+rdrand,+clflushopt,+clwb,+arat"

const struct board BOARDS[] = {
	[ARCHITECTURE_X86_64] = {"qemu-system-x86", "pc", X86_CPU, "ttyS0",
				 "isa-serial,index=1,chardev=link", 1},
	[ARCHITECTURE_ARM64] = {"qemu-system-arm", "virt,gic-version=max", "cortex-a72", "ttyAMA0",
				"pci-serial,chardev=link", 0},
};

uint64_t guest_memory_mb(const struct guest_options *options)
{
	return options->memory_mb > 0 ? options->memory_mb : USUAL_MEMORY_MB;
}

/* Before 8.0, QEMU's cmpxchg16b can leave garbage in EFLAGS. One boot in ten of Debian's 6.12 then
 * had a WARNING from its slab allocator. Only the kernel does without it, since a libc may insist
 * on it. */
#define WITHOUT_CMPXCHG16B "clearcpuid=141"

static bool has_faulty_cmpxchg16b(const char *version)
{
	return fnmatch("QEMU [0-7].*", version, 0) == 0;
}

/* The user's come last, and so win. The kernel has quotes of its own, for values with spaces. */
static char *boot_arguments(const struct guest *guest)
{
	const struct words *const given = &guest->target->operands;
	const struct run_kind *const count = guest->target->guest.count;
	const bool is_x86 = guest->architecture == ARCHITECTURE_X86_64;
	/* With `quiet`, a WARNING would not reach the console. */
	char *line = text_format("console=%s panic=-1 ignore_loglevel",
				 BOARDS[guest->architecture].console);

	/* A kernel that gave up the TSC in some boots would read another clock in those. */
	if (is_x86 && !guest->uses_kvm)
		join_onto(&line, " ", "tsc=reliable");
	if (is_x86 && !guest->uses_kvm && has_faulty_cmpxchg16b(guest->version))
		join_onto(&line, " ", WITHOUT_CMPXCHG16B);
	if (is_x86 && count != NULL)
		join_onto(&line, " ", X86_COUNTING_BOOT);
	if (count != NULL)
		join_onto(&line, " ", COUNTING_BOOT);
	for (size_t i = 1; i < given->count; i++) {
		const char *const quote = strchr(given->list[i], ' ') != NULL ? "\"" : "";
		char *const argument = text_format("%s%s%s", quote, given->list[i], quote);

		join_onto(&line, " ", argument);
		free(argument);
	}
	return line;
}

/* Takes over `value`. */
static void add_option(struct words *words, const char *name, char *value)
{
	words_add(words, name);
	words_take(words, value);
}

/* A flush need not reach the host's disk, whose speed is not in question. */
static void add_disk(struct words *words, int disk, struct error *error)
{
	char *const path = path_for_child(disk, error);

	add_option(words, "-drive",
		   text_format("file=%s,file.locking=off,format=raw,if=none,id=disk,cache=unsafe",
			       path != NULL ? path : ""));
	add_option(words, "-device", text_copy("nvme,drive=disk,serial=kindex"));
	free(path);
}

struct words qemu_command(const struct guest *guest, struct error *error)
{
	/* The console and QEMU's own errors share one log. Records have a port to themselves. */
	static const char *const FIXED[] = {
		"-nodefaults",
		"-no-user-config",
		"-no-reboot",
		"-display",
		"none",
		"-chardev",
		"file,id=console,path=/dev/fd/2,append=on",
		"-serial",
		"chardev:console",
		"-chardev",
		"stdio,id=link,signal=off",
	};
	const struct guest_options *const options = &guest->target->guest;
	const struct board *const board = &BOARDS[guest->architecture];
	struct words words = {0};

	words_add(&words, guest->program);
	for (size_t i = 0; i < COUNT_OF(FIXED); i++)
		words_add(&words, FIXED[i]);
	if (guest->monitor[1] >= 0) {
		add_option(&words, "-chardev",
			   text_format("socket,id=monitor,fd=%d", guest->monitor[1]));
		add_option(&words, "-monitor", text_copy("chardev:monitor"));
	}
	add_option(&words, "-device", text_copy(board->link_device));
	add_option(&words, "-machine", text_copy(board->machine));
	add_option(&words, "-accel", text_copy(guest->uses_kvm ? "kvm" : "tcg"));
	add_option(&words, "-cpu", text_copy(guest->uses_kvm ? "host" : board->emulated_cpu));
	/* A clock that leaps would pass minutes while the host serves the disk. */
	if (options->count != NULL)
		add_option(&words, "-icount",
			   text_format("shift=%d,sleep=%s", ICOUNT_SHIFT,
				       guest->disk >= 0 ? "on" : "off"));
	if (guest->disk >= 0)
		add_disk(&words, guest->disk, error);
	add_option(&words, "-smp", text_format("%" PRIu64, guest->cpus));
	add_option(&words, "-m", text_format("%" PRIu64, guest_memory_mb(options)));
	if (guest->plugin != NULL) {
		char *const own = plugin_options(guest->plugin);

		add_option(&words, "-plugin", emulator_plugin_option(own));
		free(own);
	}
	add_option(&words, "-kernel",
		   guest->unwrapped_image >= 0 ? path_for_child(guest->unwrapped_image, error)
					       : text_copy(guest->target->operands.list[0]));
	add_option(&words, "-initrd", path_for_child(guest->initramfs, error));
	add_option(&words, "-append", boot_arguments(guest));
	return words;
}
