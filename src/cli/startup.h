#ifndef KINDEX_STARTUP_H
#define KINDEX_STARTUP_H

#include "measure/schedule/schedule.h"
#include "model/settings.h"

/* Undoes whatever odd state the caller left us in. A closed standard output ends the program. */
void startup(void);

/* side_open. Trouble ends the program, as nothing has been measured. */
void open_side(struct side *side, const struct target *target, const struct settings *settings);

#endif
