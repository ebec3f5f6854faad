/* What all pages share. Every text is escaped here. */
#ifndef KINDEX_PAGE_H
#define KINDEX_PAGE_H

#include "model/note.h"

#include <stdio.h>

void page_begin(const char *title, FILE *out);
void page_end(FILE *out);

/* `tag` is the element's name and any attributes. */
void page_element(const char *tag, const char *text, FILE *out);

/* The same, and takes over `text`. */
void page_take(const char *tag, char *text, FILE *out);

/* Nothing if there are none. */
void page_notes(const struct notes *notes, FILE *out);

#endif
