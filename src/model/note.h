/* Sentences for the reader of a report or a comparison. */
#ifndef KINDEX_MODEL_NOTE_H
#define KINDEX_MODEL_NOTE_H

#include <stddef.h>

struct notes {
	char **texts;
	size_t count;
};

/* Takes over `text`, which is on the heap. A sentence that is there already is not repeated. */
void note(struct notes *notes, char *text);

#endif
