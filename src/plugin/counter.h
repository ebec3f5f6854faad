/* What the plugin can count. Under -icount QEMU runs its CPUs in turn, so nothing needs a lock. */
#ifndef KINDEX_PLUGIN_COUNTER_H
#define KINDEX_PLUGIN_COUNTER_H

#include "model/record/writer.h"
#include "plugin/decode.h"
#include "plugin/symbols.h"

/* A straight piece of code that QEMU is translating. */
struct translation {
	struct qemu_block *block;
	const struct function *function; /* of its last instruction */
	bool enters;                     /* it holds that function's first instruction */
	size_t count;
	size_t bulk_from; /* the instructions from here on copy or clear */
	struct qemu_instruction *const *instructions;
	const unsigned *operations;
};

struct counter {
	const char *unit;
	void (*instrument)(const struct translation *translation);
	void (*open)(unsigned cpu);
	void (*close)(unsigned cpu);
	/* The slice's records, of which `window` is the last. */
	void (*report)(uint64_t loops, const struct symbols *symbols, struct writer *out);
};

extern const struct counter INSTRUCTION_COUNTER, TRANSFER_COUNTER;

#endif
