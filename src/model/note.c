#include "model/note.h"

#include "base/base.h"
#include "base/text.h"

#include <stdlib.h>

void note(struct notes *notes, char *text)
{
	for (size_t i = 0; i < notes->count; i++) {
		if (text_equal(notes->texts[i], text)) {
			free(text);
			return;
		}
	}
	*APPEND(notes->texts, notes->count) = text;
}
