/* A table of hosts, with outliers and failures marked. */
#ifndef KINDEX_RENDER_FLEET_H
#define KINDEX_RENDER_FLEET_H

#include "measure/fleet/fleet.h"

#include <stdio.h>

void render_fleet_text(const struct fleet *fleet, FILE *out);
void render_fleet_json(const struct fleet *fleet, FILE *out);

#endif
