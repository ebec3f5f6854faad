#include "model/fleet.h"

#include "base/text.h"

#include <stdlib.h>

struct host *fleet_host(const struct fleet *fleet, const char *name)
{
	for (size_t i = 0; i < fleet->count; i++)
		if (text_equal(fleet->hosts[i].name, name))
			return &fleet->hosts[i];
	return NULL;
}

void fleet_free(struct fleet *fleet)
{
	for (size_t i = 0; i < fleet->count; i++) {
		struct host *const host = &fleet->hosts[i];

		free(host->name);
		free(host->file);
		free(host->last_words);
		free(host->failure);
	}
	free(fleet->hosts);
}
