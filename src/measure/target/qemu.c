/* The target kernel:, a guest in QEMU. See docs/qemu.md. */
#include "measure/target/target.h"

#include "base/base.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/platform/machine.h"
#include "base/platform/platform.h"
#include "base/text.h"
#include "measure/target/guest.h"
#include "measure/target/payload.h"
#include "stats/random.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
	USUAL_CPUS = 2,
	USUAL_MEMORY_MB = 512,
	TIMED_SETTLE_S = 1,
	COUNTED_SETTLE_S = 60, /* an idle counted guest's time leaps ahead, so this costs little */
};

struct board {
	const char *package;
	const char *machine;
	const char *emulated_cpu;
	const char *console;
	const char *link_device;
	uint32_t link_port;
};

static const struct board BOARDS[] = {
	/* Five-level paging and `rep movsb` are fast in silicon, and slow when emulated. */
	[ARCHITECTURE_X86_64] = {"qemu-system-x86", "pc", "max,-la57,-erms,-fsrm", "ttyS0",
				 "isa-serial,index=1,chardev=link", 1},
	[ARCHITECTURE_ARM64] = {"qemu-system-arm", "virt,gic-version=max", "cortex-a72", "ttyAMA0",
				"pci-serial,chardev=link", 0},
};

struct guest {
	const struct target *target;
	enum architecture architecture;
	bool uses_kvm;
	uint64_t cpus;
	char *program;
	int initramfs;
};

static uint64_t memory_mb_of(const struct guest_options *options)
{
	return options->memory_mb > 0 ? options->memory_mb : USUAL_MEMORY_MB;
}

/* For prepare_qemu, which takes no argument. 0 leaves QEMU on all of our CPUs. */
static uint64_t host_cpus_to_keep;

/* The first guest decides for all, so that two sides never differ in it. */
static enum { KVM_UNTRIED, KVM_WORKS, KVM_IS_BROKEN } kvm_state;

static enum architecture architecture_of_image(const char *path, struct error *error)
{
	enum { HEAD_BYTES = 1024, X86_MAGIC_AT = 0x202, ARM64_MAGIC_AT = 56, GZIP_MAGIC = 0x8b1f };
	const struct bytes head = bytes_of_file(path, HEAD_BYTES, error);
	enum architecture architecture = payload_architecture(&head);

	if (head.size == HEAD_BYTES && memcmp(head.data + X86_MAGIC_AT, "HdrS", 4) == 0)
		architecture = ARCHITECTURE_X86_64;
	/* Of the two, only arm64 has images that are wrapped in gzip or in an EFI unpacker. */
	else if (head.size == HEAD_BYTES &&
		 (memcmp(head.data + ARM64_MAGIC_AT, "ARMd", 4) == 0 ||
		  memcmp(head.data + 4, "zimg", 4) == 0 || bytes_number(&head, 0, 2) == GZIP_MAGIC))
		architecture = ARCHITECTURE_ARM64;
	free(head.data);
	return architecture;
}

static void require_fitting_programs(const struct guest *guest, struct error *error)
{
	const struct bytes agent = payload_read(guest->target->programs, "kindex-agent", error);
	const enum architecture architecture = payload_architecture(&agent);
	const char *const wanted = architecture_name(guest->architecture);

	free(agent.data);
	if (architecture != guest->architecture)
		error_set(error,
			  "%s is a kernel for %s, and the programs in %s are for %s (make bundle "
			  "CC=%s-linux-gnu-gcc LDFLAGS=-static, and name its folder in UB_BINDIR)",
			  guest->target->operands.list[0], wanted, guest->target->programs,
			  architecture_name(architecture), wanted);
}

static bool can_use_kvm(enum architecture architecture)
{
	struct utsname host;

	return uname(&host) >= 0 && text_equal(host.machine, architecture_name(architecture)) &&
	       kvm_state != KVM_IS_BROKEN && platform_has_kvm();
}

/* The user's come last, and so win. The kernel has quotes of its own, for values with spaces. */
static char *boot_arguments(const struct guest *guest)
{
	const struct words *const given = &guest->target->operands;
	const struct run_kind *const count = guest->target->guest.count;
	const bool is_x86 = guest->architecture == ARCHITECTURE_X86_64;
	char *line = text_format("console=%s panic=-1", BOARDS[guest->architecture].console);

	/* A kernel that gave up the TSC in some boots would read another clock in those. */
	if (is_x86 && !guest->uses_kvm)
		join_onto(&line, " ", "tsc=reliable");
	if (is_x86 && count != NULL && count->guest.x86_boot_arguments != NULL)
		join_onto(&line, " ", count->guest.x86_boot_arguments);
	if (count != NULL)
		join_onto(&line, " ", count->guest.boot_arguments);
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

static struct words command_line(const struct guest *guest)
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
	add_option(&words, "-device", text_copy(board->link_device));
	add_option(&words, "-machine", text_copy(board->machine));
	add_option(&words, "-accel", text_copy(guest->uses_kvm ? "kvm" : "tcg"));
	add_option(&words, "-cpu", text_copy(guest->uses_kvm ? "host" : board->emulated_cpu));
	for (size_t i = 0;
	     options->count != NULL && options->count->guest.emulator_options[i] != NULL; i++)
		words_add(&words, options->count->guest.emulator_options[i]);
	add_option(&words, "-smp", text_format("%" PRIu64, guest->cpus));
	add_option(&words, "-m", text_format("%" PRIu64, memory_mb_of(options)));
	add_option(&words, "-kernel", text_copy(guest->target->operands.list[0]));
	add_option(&words, "-initrd", text_format("/dev/fd/%d", guest->initramfs));
	add_option(&words, "-append", boot_arguments(guest));
	return words;
}

/* "QEMU 7.2.0 (Debian ...), TCG" */
static char *describe_emulator(const struct guest *guest, struct error *error)
{
	static const char VERSION[] = "version ";
	const char *const words[] = {guest->program, "--version", NULL};
	char cause[CAUSE_BYTES];
	char line[256] = "";
	int status = 0;
	const int output = child_capture((struct child_plan){.words = words, .input = NO_INPUT},
					 &status, cause, error);

	if (output < 0) {
		error_set(error, "cannot start QEMU: %s (install %s)", cause,
			  BOARDS[guest->architecture].package);
		return NULL;
	}
	if (read(output, line, sizeof line - 1) > 0)
		line[strcspn(line, "\n")] = '\0';
	close(output);

	const char *const version = strstr(line, VERSION);

	return text_format("QEMU %s, %s", version != NULL ? version + strlen(VERSION) : "unknown",
			   guest->uses_kvm ? "KVM" : "TCG");
}

/* In a process group of its own, Ctrl-C reaches it only through us. */
static void prepare_qemu(void)
{
	lead_own_group_and_die_with_parent();
	if (host_cpus_to_keep > 0)
		platform_keep_to_cpus(host_cpus_to_keep);
}

/* Takes over `text`. */
static void add_fact(struct link *link, const char *name, char *text)
{
	struct known_fact *const fact = APPEND(link->facts, link->fact_count);

	fact->name = name;
	fact->text = text;
}

static struct link *boot(const struct guest *guest, const struct machine *host, struct error *error)
{
	const struct run_kind *const count = guest->target->guest.count;
	char *const emulator = describe_emulator(guest, error);
	const int console = emulator != NULL ? open_scratch_file(error) : -1;

	if (console < 0) {
		free(emulator);
		return NULL;
	}

	struct words words = command_line(guest);

	fcntl(console, F_SETFL, O_APPEND);
	host_cpus_to_keep = guest->target->takes_turns ? guest->cpus : 0;

	struct link *const link = link_start((struct child_plan){
		.words = (const char *const *)words.list,
		.prepare = prepare_qemu,
		.errors = console,
		.inherited = guest->initramfs,
	});

	link->peer = &GUEST_PEER;
	link_kill_at_exit(link);
	/* An idle counted guest takes a whole CPU, leaping from one timer to the next. */
	link->pauses = guest->target->takes_turns || count != NULL;
	link->console = console;
	/* A guest with no /proc has no boot id, and a counted one may draw the same twice. */
	add_fact(link, "boot_id", text_format("guest-%016" PRIx64, random_fresh()));
	add_fact(link, "emulator", emulator);
	add_fact(link, "timing",
		 text_copy(count != NULL     ? count->name
			   : guest->uses_kvm ? "native"
					     : "emulated"));
	if (count == NULL)
		add_fact(link, "host_cpu_model", text_copy(host->cpu_model));
	words_free(&words);
	return link;
}

/* Inside another hypervisor, KVM may create a guest and then fail to run it. */
static struct link *boot_trying_kvm(struct guest *guest, const struct machine *host,
				    uint64_t patience_ns, struct error *error)
{
	struct link *const link = boot(guest, host, error);

	if (link == NULL)
		return NULL;
	link_greet(link, patience_ns);
	kvm_state = link->emulator_failed ? KVM_IS_BROKEN : KVM_WORKS;
	if (kvm_state == KVM_WORKS)
		return link;
	complain("QEMU failed with KVM, so the guest is emulated (--accel tcg saves the attempt)");
	link_close(link);
	guest->uses_kvm = false;
	return boot(guest, host, error);
}

/* A file that is no kernel gives a link that has failed. */
static struct link *start(const struct target *target, uint64_t patience_ns, struct error *error)
{
	const struct guest_options *const options = &target->guest;
	struct guest guest = {target, architecture_of_image(target->operands.list[0], error),
			      .cpus = options->cpus};
	struct machine host = machine_unknown();

	if (error_is_set(error))
		return NULL;
	if (guest.architecture == ARCHITECTURE_OTHER)
		return link_refused(text_copy("that file is not a kernel image (give bzImage or "
					      "vmlinuz for x86-64, Image for arm64)"));
	require_fitting_programs(&guest, error);
	if (error_is_set(error))
		return NULL;
	platform_describe(&host);
	if (guest.cpus == 0)
		guest.cpus = options->count != NULL ? options->count->guest.cpus
						    : least(USUAL_CPUS, machine_usable_cpus(&host));
	guest.uses_kvm = options->accelerator == ACCEL_KVM ||
			 (options->accelerator == ACCEL_AUTO && options->count == NULL &&
			  can_use_kvm(guest.architecture));
	guest.program = text_format("qemu-system-%s", architecture_name(guest.architecture));
	guest.initramfs = initramfs_pack(target, BOARDS[guest.architecture].link_port,
					 options->count != NULL ? COUNTED_SETTLE_S : TIMED_SETTLE_S,
					 memory_mb_of(options), error);

	const bool is_trial =
		guest.uses_kvm && options->accelerator == ACCEL_AUTO && kvm_state == KVM_UNTRIED;
	struct link *link = NULL;

	if (guest.initramfs >= 0)
		link = is_trial ? boot_trying_kvm(&guest, &host, patience_ns, error)
				: boot(&guest, &host, error);
	close_once(&guest.initramfs);
	free(guest.program);
	machine_free(&host);
	return link;
}

const struct target_kind KERNEL_TARGET = {
	.prefix = "kernel:",
	.operand = "IMAGE",
	.needs = "an image",
	.help = "a guest in QEMU; boot arguments may follow",
	.is_far = true,
	.is_guest = true,
	.start = start,
};
