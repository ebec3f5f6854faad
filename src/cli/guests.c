#include "cli/command.h"

#include "base/files.h"
#include "base/number.h"
#include "base/text.h"
#include "model/plugin_protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_GUEST_CPUS = 255, LEAST_MEMORY_MB = 16, MOST_MEMORY_MB = 1 << 22 };

static double parse_memory(const struct option *option, const char *value)
{
	const size_t digits = strspn(value, "0123456789");
	const bool in_gb = strcasecmp(value + digits, "G") == 0;
	char *const number = text_format("%.*s", (int)digits, value);
	uint64_t size = 0;

	if (!parse_whole(number, &size) || size > MOST_MEMORY_MB ||
	    !(in_gb || value[digits] == '\0' || strcasecmp(value + digits, "M") == 0) ||
	    (in_gb ? size * 1024 : size) < LEAST_MEMORY_MB)
		die("%s takes megabytes from %d up, or a size such as 2G, not '%s'", option->name,
		    LEAST_MEMORY_MB, value);
	free(number);
	return (double)(in_gb ? size * 1024 : size);
}

static double parse_accelerator(const struct option *option, const char *value)
{
	if (!text_equal(value, "kvm") && !text_equal(value, "tcg"))
		die("%s takes kvm or tcg, not '%s'", option->name, value);
	return text_equal(value, "kvm") ? ACCEL_KVM : ACCEL_TCG;
}

static double parse_file_system(const struct option *option, const char *value)
{
	for (size_t i = 0; FILE_SYSTEMS[i].name != NULL; i++)
		if (strcasecmp(FILE_SYSTEMS[i].name, value) == 0)
			return (double)i;
	die("%s takes ext4, xfs, btrfs or tmpfs, not '%s'", option->name, value);
}

const struct option FILE_SYSTEM_OPTION = {"--fs", "FS", "a guest's /tmp: ext4, xfs, btrfs or tmpfs",
					  .parse = parse_file_system};
const struct option CPUS_OPTION = {
	"--cpus",           "N",      "a guest's CPUs (default: 2; with --sharing, 8)",
	parse_whole_option, .low = 1, .high = MOST_GUEST_CPUS};
const struct option MEMORY_OPTION = {"--memory", "MB", "a guest's memory (default: 1024)",
				     .parse = parse_memory};
const struct option ACCELERATOR_OPTION = {"--accel", "A",
					  "a guest's kvm or tcg (default: kvm if there is one)",
					  .parse = parse_accelerator};

struct guest_options guest_options_of(const struct arguments *arguments)
{
	struct guest_options guest = {
		.cpus = option_whole(arguments, &CPUS_OPTION),
		.memory_mb = option_whole(arguments, &MEMORY_OPTION),
		.accelerator = (enum accelerator)option_whole(arguments, &ACCELERATOR_OPTION),
		.file_system = option_given(arguments, &FILE_SYSTEM_OPTION) != NULL
				       ? &FILE_SYSTEMS[option_whole(arguments, &FILE_SYSTEM_OPTION)]
				       : NULL,
	};

	/* The last kind whose options were all given. */
	for (const struct run_kind *kind = RUN_KINDS; kind < RUN_KINDS + RUN_KIND_COUNT; kind++) {
		struct words options = words_between(is_count(kind) ? kind->option : "", " ");
		size_t given = 0;

		for (size_t i = 0; i < options.count; i++)
			given += option_given(arguments,
					      &(struct option){.name = options.list[i]}) != NULL;
		if (given > 0 && given == options.count)
			guest.count = kind;
		words_free(&options);
	}
	return guest;
}

static void settle_counting(struct guest_options guest, struct settings *settings)
{
	static const char *whole_kernel[] = {"kernel"};
	const char *const option = guest.count->option;
	const uint64_t cpus = guest.cpus;

	if (guest.accelerator == ACCEL_KVM)
		die("%s needs QEMU's emulator, and does not go with --accel kvm", option);
	if (kind_fills_cpus(guest.count) ? cpus < 2 || cpus > MOST_COUNTED_CPUS : cpus != 1)
		die("%s needs a guest with %s, and does not go with --cpus %" PRIu64, option,
		    kind_fills_cpus(guest.count) ? "2 to 64 CPUs" : "one CPU", cpus);
	if (settings->unixbench != NULL)
		die("%s does not go with --unixbench, whose two programs reach no kernel path",
		    option);
	if (settings->command != NULL && cpus > 1)
		die("%s runs several copies at once, and does not go with --command", option);
	if (settings->sample_ns > 0 || settings->slice_ns > 0)
		die("%s runs a fixed number of loops, and does not go with -t or --slice", option);
	for (size_t i = 0; i < settings->copy_count_count; i++)
		if (settings->copy_counts[i].number != cpus &&
		    (settings->copy_counts[i].number != 1 || guest.count->modes[0]->fills_cpus))
			die("%s runs one copy of each test%s, and does not go with another -c",
			    option, cpus == 1 ? "" : " on each CPU (see --cpus)");
	if (guest.count == &RUN_KINDS[KIND_EVERY_MODE] && settings->name_count == 0) {
		settings->names = whole_kernel;
		settings->name_count = COUNT_OF(whole_kernel);
	}
}

/* With a copy on each CPU, -c says how many there are. */
static uint64_t sharing_cpus(const struct settings *settings)
{
	for (size_t i = 0; i < settings->copy_count_count; i++)
		if (settings->copy_counts[i].number > 1)
			return settings->copy_counts[i].number;
	return SHARING_CPUS;
}

/* Of two files with one name, the first is the first guest's and the second the second's. */
static struct words modules_for(const struct settings *settings, size_t guest, size_t guests)
{
	struct words modules = {0};

	for (size_t i = 0; i < settings->module_count; i++) {
		const char *const name = path_last_part(settings->modules[i]);
		size_t alike = 0;
		size_t earlier = 0;

		for (size_t j = 0; j < settings->module_count; j++) {
			alike += text_equal(path_last_part(settings->modules[j]), name);
			earlier = j == i ? alike - 1 : earlier;
		}
		if (alike > guests)
			die("--module: %zu files are named %s, and there %s", alike, name,
			    guests == 1 ? "is one guest" : "are two guests");
		if (alike == 1 || earlier == guest)
			words_add(&modules, settings->modules[i]);
	}
	return modules;
}

static void require_mkfs(const struct file_system *system)
{
	struct error error = {0};

	if (has_disk(system))
		free(disk_find_mkfs(system, &error));
	die_on(&error);
}

static void refuse_guest_options(struct guest_options guest, const struct settings *settings)
{
	if (guest.cpus > 0 || guest.memory_mb > 0 || guest.accelerator != ACCEL_AUTO)
		die("--cpus, --memory and --accel need a kernel: target");
	if (guest.file_system != NULL || settings->module_count > 0)
		die("--fs and --module need a kernel: target (elsewhere, UB_TMPDIR names the "
		    "folder for files)");
}

bool guests_configure(struct target *targets, size_t count, struct guest_options guest,
		      struct settings *settings)
{
	bool any = false;
	bool any_reboots = false;
	size_t guests = 0;

	for (size_t i = 0; i < count; i++)
		guests += targets[i].kind->is_guest;
	if (guest.count != NULL && guest.cpus == 0)
		guest.cpus = kind_fills_cpus(guest.count) ? sharing_cpus(settings) : 1;
	for (struct target *target = targets; target < targets + count; target++) {
		target->settings = settings;
		any_reboots |= target->kind->reboots;
		if (target->programs_are_there &&
		    (settings->carried_count > 0 || settings->unixbench != NULL))
			die("--with and --unixbench do not go with programs that are on '%s' "
			    "already, since nothing is copied there",
			    target->name);
		if (!target->kind->is_guest && guest.count != NULL)
			die("%s needs a kernel: target, and '%s' is none", guest.count->option,
			    target->name);
		if (!target->kind->is_guest)
			continue;
		target->guest = guest;
		target->modules = modules_for(settings, any, guests);
		target->takes_turns = count > 1 && guest.count == NULL;
		any = true;
	}
	if (!any)
		refuse_guest_options(guest, settings);
	require_mkfs(guest.file_system);
	require_peers(settings);
	if (!any && !any_reboots && settings->boot_timeout_ns > 0)
		die("--boot-timeout needs a kernel: or reboot: target");
	if (!any_reboots && settings->has_settle)
		die("--settle needs a reboot: target");
	if (guest.count != NULL)
		settle_counting(guest, settings);
	return any;
}

void guests_announce(const struct settings *settings, uint64_t boot, uint64_t boots)
{
	if (!settings->quiet)
		fprintf(stderr, "Boot %" PRIu64 " of %" PRIu64 "...\n", boot, boots);
}
