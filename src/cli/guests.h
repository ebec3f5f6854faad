/* How the options for kernel: targets bear on a command. */
#ifndef KINDEX_GUESTS_H
#define KINDEX_GUESTS_H

#include "cli/options.h"

/* Hands the options to those of the targets that are guests, and gives whether any is. Options that
 * do not fit end the program. For counted guests it also completes the settings. */
bool guests_configure(struct target *targets, size_t count, struct guest_options guest,
		      struct settings *settings);

/* One line of progress, since a boot is long and silent. */
void guests_announce(const struct settings *settings, uint64_t boot, uint64_t boots);

#endif
