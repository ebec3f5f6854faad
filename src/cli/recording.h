/* One side being measured into a run file of the results folder. */
#ifndef KINDEX_RECORDING_H
#define KINDEX_RECORDING_H

#include "cli/commands.h"
#include "measure/schedule/schedule.h"
#include "model/destination.h"

/* Gives an opened side its file. `suffix` tells the sides of `ab` apart, and is otherwise "". */
struct destination recording_begin(struct side *side, const char *suffix, const struct job *job);

/* Saves a guest's console, closes the side and reads its file back, so that what is printed now is
 * what `report` and `compare` print later. NULL if the file could not be written. */
struct run *recording_end(struct side *side, const struct destination *destination);

/* Saves the text report, and the CSV if that is wanted, and frees the destination. */
void recording_save(const struct run *run, struct destination *destination, const struct job *job);

#endif
