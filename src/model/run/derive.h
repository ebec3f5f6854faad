/* Figures that are no loop: a net switch, a level of cache, the CPU times of a command. */
#ifndef KINDEX_MODEL_RUN_DERIVE_H
#define KINDEX_MODEL_RUN_DERIVE_H

#include "model/run/run.h"

/* Adds them to a run that has their inputs, as tests with samples of their own. */
void derive_figures(struct run *run);

#endif
