/* The target kernel:, a guest in QEMU. See docs/reference.md. */
#include "measure/target/target.h"

#include "base/base.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/number.h"
#include "base/platform/machine.h"
#include "base/platform/platform.h"
#include "base/signals.h"
#include "base/text.h"
#include "measure/target/emulator.h"
#include "measure/target/guest.h"
#include "measure/target/image.h"
#include "measure/target/payload.h"
#include "measure/target/qemu_command.h"
#include "model/run/run.h"
#include "stats/random.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
	USUAL_CPUS = 2,
	TIMED_SETTLE_S = 1,
	COUNTED_SETTLE_S = 20, /* an idle counted guest's time leaps ahead, so this costs little */
};

/* For prepare_qemu, which takes no argument. 0 leaves QEMU on all of our CPUs. */
static uint64_t host_cpus_to_keep;

/* The first guest decides for all, so that two sides never differ in it. */
static enum { KVM_UNTRIED, KVM_WORKS, KVM_IS_BROKEN } kvm_state;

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
	return is_own_architecture(architecture) && kvm_state != KVM_IS_BROKEN &&
	       platform_has_kvm();
}

/* In a process group of its own, Ctrl-C reaches it only through us. */
static void prepare_qemu(void)
{
	lead_own_group_and_die_with_parent();
	if (host_cpus_to_keep > 0)
		platform_keep_to_cpus(host_cpus_to_keep);
}

static void open_monitor(int ends[2], struct error *error)
{
	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 ||
	    fcntl(ends[0], F_SETFD, FD_CLOEXEC) != 0 || fcntl(ends[1], F_SETFD, FD_CLOEXEC) != 0 ||
	    fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
		error_set(error, "cannot make a socket for QEMU's monitor: %s", strerror(errno));
}

/* The link takes over the guest's plugin. */
static struct link *boot(struct guest *guest, const struct machine *host, struct error *error)
{
	const struct run_kind *const count = guest->target->guest.count;
	const int console = open_scratch_file(error);

	if (console < 0)
		return NULL;

	/* A guest stands still while it has no plan, to take nothing from another. An idle counted
	 * one takes a whole CPU, leaping from one timer to the next, unless it has a disk. */
	if (guest->target->takes_turns || (count != NULL && guest->disk < 0))
		open_monitor(guest->monitor, error);

	struct words words = qemu_command(guest, error);

	if (error_is_set(error)) {
		words_free(&words);
		close(console);
		close_once(&guest->monitor[0]);
		close_once(&guest->monitor[1]);
		return NULL;
	}

	struct child_plan plan = {.words = (const char *const *)words.list,
				  .prepare = prepare_qemu,
				  .errors = console,
				  .inherited = {guest->initramfs, guest->unwrapped_image,
						guest->monitor[1], [6] = guest->disk}};

	if (guest->plugin != NULL) {
		plan.inherited[5] = guest->plugin->records.descriptor;
		plan.inherited[3] = guest->plugin->kallsyms;
		plan.inherited[4] = guest->plugin->map;
	}
	fcntl(console, F_SETFL, O_APPEND);
	host_cpus_to_keep = guest->target->takes_turns ? guest->cpus : 0;

	struct link *const link = link_start(plan);

	link->peer = &GUEST_PEER;
	link_kill_at_exit(link);
	link->monitor = guest->monitor[0];
	guest->monitor[0] = -1;
	close_once(&guest->monitor[1]);
	link->console = console;
	link->config = image_config(guest->target->operands.list[0]);
	link->plugin = guest->plugin;
	guest->plugin = NULL;
	link->progress.boot_left_ns = boot_timeout_ns(guest->target->settings);
	/* A guest with no /proc has no boot id, and a counted one may draw the same twice. */
	link_add_fact(link, "boot_id", text_format("guest-%016" PRIx64, random_fresh()));
	link_add_fact(link, "emulator",
		      text_format("%s, %s", guest->version, guest->uses_kvm ? "KVM" : "TCG"));
	link_add_fact(link, "timing",
		      text_copy(count != NULL     ? count->name
				: guest->uses_kvm ? "native"
						  : "emulated"));
	link_add_fact(link, SET_UP_FACT,
		      text_format("%" PRIu64 " MB, %" PRIu64 " CPU%s and a cgroup",
				  guest_memory_mb(&guest->target->guest), guest->cpus,
				  guest->cpus == 1 ? "" : "s"));
	if (guest->target->guest.file_system != NULL) {
		link_add_fact(link, FILE_SYSTEM_FACT,
			      text_copy(guest->target->guest.file_system->name));
		link_add_fact(link, DISK_FACT, text_copy(guest->target->guest.file_system->name));
	}
	if (count == NULL)
		link_add_fact(link, "host_cpu_model", text_copy(host->cpu_model));
	link_add_fact(link, IMAGE_FACT, text_format("%016" PRIx64, guest->digest));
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

	/* Or it may hang before the kernel's first line. */
	const bool is_mute =
		link->failure != NULL && !interrupted() && lseek(link->console, 0, SEEK_END) == 0;

	kvm_state = link->emulator_failed || is_mute ? KVM_IS_BROKEN : KVM_WORKS;
	if (kvm_state == KVM_WORKS)
		return link;
	complain("QEMU failed with KVM, so the guest is emulated (--accel tcg saves the attempt)");
	link_close(link);
	guest->uses_kvm = false;
	return boot(guest, host, error);
}

static bool require_plugin(const struct target *target, const char *program, struct error *error)
{
	const char *const lack = emulator_try_plugin(program, error);

	return lack == NULL || FAIL(error, "%s needs kindex's plugin for QEMU, but %s",
				    target->guest.count->option, lack);
}

static void prepare(struct guest *guest, const struct machine *host, struct error *error)
{
	const struct guest_options *const options = &guest->target->guest;
	const struct run_kind *const count = options->count;
	const struct file_system *const system = options->file_system;
	const bool has_modules = guest->target->modules.count > 0;

	if (guest->cpus == 0)
		guest->cpus = least(USUAL_CPUS, machine_usable_cpus(host));
	guest->uses_kvm = options->accelerator == ACCEL_KVM ||
			  (options->accelerator == ACCEL_AUTO && count == NULL &&
			   can_use_kvm(guest->architecture));
	guest->program = emulator_program(guest->architecture);
	guest->version =
		emulator_version(guest->program, BOARDS[guest->architecture].package, error);
	/* Modules may lie elsewhere in the next boot, so then no symbols are kept. */
	if (count != NULL && !error_is_set(error) &&
	    require_plugin(guest->target, guest->program, error))
		guest->plugin = plugin_prepare(guest->target->operands.list[0],
					       has_modules ? random_fresh() : guest->digest,
					       guest->target->symbols, error);

	const struct guest_settings settings = {
		.settle_s = count != NULL && !has_disk(system) ? COUNTED_SETTLE_S : TIMED_SETTLE_S,
		.file_system = system != NULL ? system->name : NULL,
		.has_disk = has_disk(system),
		.late_cpus = count != NULL ? guest->cpus - 1 : 0,
		.has_plugin = guest->plugin != NULL,
		.sends_symbols = guest->plugin != NULL && guest->plugin->wants_symbols,
		.sends_variables = count != NULL && (kind_fills_cpus(count) || has_modules),
	};

	if (has_disk(system) && !error_is_set(error))
		guest->disk = disk_make(system, error);
	if (!error_is_set(error))
		guest->initramfs =
			initramfs_pack(guest->target, BOARDS[guest->architecture].link_port,
				       &settings, guest_memory_mb(options), error);
}

/* A file that is no kernel gives a link that has failed. */
static struct link *start(const struct target *target, uint64_t patience_ns, struct error *error)
{
	const struct image image = image_open(target->operands.list[0], error);
	struct guest guest = {target,
			      image.architecture,
			      image.unwrapped,
			      .digest = digest_of_file(target->operands.list[0]),
			      .cpus = target->guest.cpus,
			      .initramfs = -1,
			      .disk = -1,
			      .monitor = {-1, -1}};
	struct machine host = machine_unknown();
	struct link *link = NULL;

	if (image.refusal != NULL && !error_is_set(error))
		return link_refused(text_copy(image.refusal));
	if (!error_is_set(error))
		require_fitting_programs(&guest, error);
	platform_describe(&host);
	if (!error_is_set(error))
		prepare(&guest, &host, error);

	const bool is_trial = guest.uses_kvm && target->guest.accelerator == ACCEL_AUTO &&
			      kvm_state == KVM_UNTRIED;

	if (guest.initramfs >= 0)
		link = is_trial ? boot_trying_kvm(&guest, &host, patience_ns, error)
				: boot(&guest, &host, error);
	close_once(&guest.initramfs);
	close_once(&guest.disk);
	close_once(&guest.unwrapped_image);
	plugin_free(guest.plugin);
	free(guest.program);
	free(guest.version);
	machine_free(&host);
	return link;
}

/* The image may not be built yet, so the programs tell which QEMU it takes. */
static void identify(const struct target *target, uint64_t *digest, struct error *error)
{
	const struct bytes agent = payload_read(target->programs, "kindex-agent", error);
	const enum architecture architecture = payload_architecture(&agent);
	char *const agent_path = text_format("%s/kindex-agent", target->programs);
	char *const program = emulator_program(architecture);
	char *const version = emulator_version(
		program,
		BOARDS[architecture].package != NULL ? BOARDS[architecture].package : "QEMU",
		error);
	struct words libraries = {0};

	if (target->guest.count != NULL && !error_is_set(error))
		require_plugin(target, program, error);
	digest_add_text(digest, version);
	digest_add_text(digest, BOARDS[architecture].emulated_cpu);
	digest_add_text(digest, target->guest.count != NULL ? target->guest.count->name : NULL);
	digest_add_number(digest, guest_memory_mb(&target->guest));
	digest_add_number(digest, digest_of_file(emulator_plugin_path()));
	if (target->guest.file_system != NULL)
		digest_add_text(digest, target->guest.file_system->name);
	for (size_t i = 0; i < target->modules.count; i++)
		digest_add_number(digest, digest_of_file(target->modules.list[i]));
	/* A guest runs this machine's libc. */
	payload_add_libraries(&libraries, agent_path, error);
	for (size_t i = 0; i < libraries.count; i++)
		digest_add_number(digest, digest_of_file(libraries.list[i]));
	words_free(&libraries);
	free(version);
	free(program);
	free(agent_path);
	free(agent.data);
}

const struct target_kind KERNEL_TARGET = {
	.prefix = "kernel:",
	.operand = "IMAGE",
	.needs = "an image",
	.help = "a guest in QEMU; boot arguments may follow",
	.is_far = true,
	.is_guest = true,
	.identify = identify,
	.start = start,
};
