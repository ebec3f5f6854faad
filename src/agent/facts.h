/* Describes the machine that the agent runs on. */
#ifndef KINDEX_FACTS_H
#define KINDEX_FACTS_H

#include "model/record/writer.h"

/* One `machine` record a fact. A fact that is not known has a name and no value. */
void facts_write_machine(struct writer *out);

/* One `state` record: both clocks, load and steal time. */
void facts_write_state(struct writer *out);

#endif
