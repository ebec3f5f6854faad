#include "cli/command.h"

#include "base/number.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* They differ only by where the timer's ticks fall, and by what fresh processes draw. */
enum { COUNTED_SAMPLES = 3 };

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

const struct option CPUS_OPTION = {"--cpus",           "N",      "a guest's CPUs (default: 2)",
				   parse_whole_option, .low = 1, .high = MOST_GUEST_CPUS};
const struct option MEMORY_OPTION = {"--memory", "MB", "a guest's memory (default: 512)",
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
	};

	for (const struct run_kind *kind = RUN_KINDS; kind < RUN_KINDS + RUN_KIND_COUNT; kind++) {
		if (option_given(arguments, &(struct option){.name = kind->option}) == NULL)
			continue;
		if (guest.count != NULL)
			die("%s does not go with %s", kind->option, guest.count->option);
		guest.count = kind;
	}
	return guest;
}

static void settle_counting(struct guest_options guest, struct settings *settings)
{
	const char *const option = guest.count->option;
	const uint64_t cpus = guest.count->guest.cpus;

	if (guest.accelerator == ACCEL_KVM)
		die("%s needs QEMU's emulator, and does not go with --accel kvm", option);
	if (guest.cpus > 0 && guest.cpus != cpus)
		die("%s needs a guest with %s, and does not go with --cpus %" PRIu64, option,
		    cpus == 1 ? "one CPU" : text_format("%" PRIu64 " CPUs", cpus), guest.cpus);
	if (settings->unixbench != NULL)
		die("%s does not go with --unixbench, whose two programs reach no kernel path",
		    option);
	if (settings->command != NULL && cpus > 1)
		die("%s runs two copies at once, and does not go with --command", option);
	if (settings->sample_ns > 0 || settings->slice_ns > 0)
		die("%s runs a fixed number of loops, and does not go with -t or --slice", option);
	for (size_t i = 0; i < settings->copy_count_count; i++)
		if (settings->copy_counts[i].number != cpus)
			die("%s runs one copy of each test%s, and does not go with another -c",
			    option, cpus == 1 ? "" : " on each CPU");
	if (settings->samples == 0)
		settings->samples = COUNTED_SAMPLES;
}

bool guests_configure(struct target *targets, size_t count, struct guest_options guest,
		      struct settings *settings)
{
	bool any = false;
	bool any_reboots = false;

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
		target->takes_turns = count > 1 && guest.count == NULL;
		any = true;
	}
	if (!any && (guest.cpus > 0 || guest.memory_mb > 0 || guest.accelerator != ACCEL_AUTO))
		die("--cpus, --memory and --accel need a kernel: target");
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
