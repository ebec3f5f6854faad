/* What a counted run knows of its kernel's code: a digest of each function, and the source lines
 * that ran. */
#ifndef KINDEX_MODEL_RUN_CODE_H
#define KINDEX_MODEL_RUN_CODE_H

#include "base/words.h"
#include "model/run/calls.h"

/* Of all the functions that have this name. Neither digest depends on where anything lies. */
struct function_code {
	char *name;
	uint32_t instructions;
	uint32_t data; /* of the variables that they name, as those begin; 0 if not known */
};

/* A line of source, in one of the places where its function is inlined. */
struct place {
	const char *file; /* from the top of the kernel's tree */
	const char *function;
	uint32_t line;
	uint32_t caller; /* the earlier place at which that is inlined, or NO_PLACE */
};

/* Some functions that ran at any time, in a loop or not. */
struct entered {
	char *test; /* without its mode; NULL for the boot, which any test may depend on */
	struct words functions;
};

enum { NO_PLACE = 0 };

/* It starts as zeros. */
struct kernel_code {
	struct function_code *functions; /* by name */
	size_t function_count;
	struct place *places; /* the first is NO_PLACE */
	size_t place_count;
	struct entered *entered; /* none without line tables */
	size_t entered_count;
	struct words names; /* that the places borrow */
};

/* Gives its number. A NULL file or function is that of the last place. */
uint32_t code_add_place(struct kernel_code *code, struct place place);

/* The innermost line of the place that is not part of a primitive, such as an atomic operation or a
 * spinlock. */
const struct place *code_telling_place(const struct kernel_code *code, uint32_t place);

/* The names of those that differ or that one side lacks, sorted. None if a side has no digests. */
struct words code_differences(const struct kernel_code *old, const struct kernel_code *new);

void code_write_functions(const struct kernel_code *code, struct writer *out);
void code_write_places(const struct kernel_code *code, size_t first, struct writer *out);
void code_write_entered(const struct words *names, const char *test, struct writer *out);
void code_write_sites(const struct call_tree *tree, struct writer *out);

/* For the records that those write. A bad one gets its bad_key. */
void code_take_functions(struct kernel_code *code, struct record *record);
void code_take_entered(struct kernel_code *code, struct record *record);
void code_take_place(struct kernel_code *code, struct record *record);
void code_take_sites(const struct kernel_code *code, struct call_tree *tree, struct record *record);

void code_free(struct kernel_code *code);

#endif
