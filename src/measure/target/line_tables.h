/* Finds the source lines of a kernel's instructions, through inlined functions, by addr2line. */
#ifndef KINDEX_MEASURE_TARGET_LINE_TABLES_H
#define KINDEX_MEASURE_TARGET_LINE_TABLES_H

#include "model/run/code.h"

struct line_tables;

/* `start_kernel` is that function's address. Its file shows where the tree's top was. */
struct line_tables *line_tables_open(const char *vmlinux, uint64_t start_kernel);

/* In each of the trees, turns the addresses of its sites, lines and locks into places. False if
 * addr2line failed. */
bool line_tables_resolve(struct line_tables *tables, struct call_tree *const *trees, size_t count);

/* Those that are new since the last call. */
void line_tables_write_places(struct line_tables *tables, struct writer *out);

void line_tables_close(struct line_tables *tables);

#endif
