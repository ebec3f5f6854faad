#include "cli/guests.h"

#include <inttypes.h>

/* They differ only by where the timer's ticks fall, and by what fresh processes draw. */
enum { COUNTED_SAMPLES = 3 };

static void settle_counting(struct guest_options guest, struct settings *settings)
{
	const char *const option = guest.count->option;
	const uint64_t cpus = guest.count->guest.cpus;

	if (guest.accelerator == ACCEL_KVM)
		die("%s needs QEMU's emulator, and does not go with --accel kvm", option);
	if (guest.cpus > 0 && guest.cpus != cpus)
		die("%s needs a guest with %s, and does not go with --cpus %" PRIu64, option,
		    cpus == 1 ? "one CPU" : text_format("%" PRIu64 " CPUs", cpus), guest.cpus);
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

	for (struct target *target = targets; target < targets + count; target++) {
		target->settings = settings;
		if (target->kind->lacks_our_files && settings->command != NULL)
			die("--command does not go with a %s target, whose guest has none of your "
			    "files (boot it yourself, and use ssh:)",
			    target->kind->prefix);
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
	if (guest.count != NULL)
		settle_counting(guest, settings);
	return any;
}

void guests_announce(const struct settings *settings, uint64_t boot, uint64_t boots)
{
	if (!settings->quiet)
		fprintf(stderr, "Boot %" PRIu64 " of %" PRIu64 "...\n", boot, boots);
}
