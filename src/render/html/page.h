/* What all pages share. Every text is escaped here. */
#ifndef KINDEX_RENDER_HTML_PAGE_H
#define KINDEX_RENDER_HTML_PAGE_H

#include "model/note.h"
#include "render/format.h"

#include <stdio.h>

void page_begin(const char *title, FILE *out);
void page_end(FILE *out);

/* `tag` is the element's name and any attributes. */
void page_element(const char *tag, const char *text, FILE *out);

/* The same, and takes over `text`. */
void page_take(const char *tag, char *text, FILE *out);

/* Nothing if there are none. */
void page_notes(const struct notes *notes, FILE *out);

/* The other pages, a file each. */
void render_comparison_html(const struct comparison *comparison, struct output *output);
void render_history_html(const struct history *history, struct output *output);

#endif
