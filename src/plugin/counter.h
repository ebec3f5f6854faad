/* What the parts of the plugin share. Under -icount QEMU runs its CPUs in turn, so nothing needs a
 * lock. */
#ifndef KINDEX_PLUGIN_COUNTER_H
#define KINDEX_PLUGIN_COUNTER_H

#include "model/plugin_protocol.h"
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

/* tree.c. The call tree, and what has been counted along it in this slice. */

enum phase {
	PHASE_REST,
	PHASE_AROUND, /* a lead-in, or the time after the loops: only deferred work counts */
	PHASE_OPEN
};

/* Whose work a call is. */
enum party { PARTY_LOOPS, PARTY_DEFERRED, PARTY_BACKGROUND };

enum { ROOT, BACKGROUND_ROOT };

/* A function as reached by one path. A parent stands before its children. */
struct node {
	const struct function *function;
	uint32_t parent;
	uint32_t first_child;
	uint32_t sibling;
	uint32_t tally; /* in this slice, or 0 */
	enum party party;
	bool is_in_wakeup;
};

struct tally {
	uint32_t node;
	uint64_t calls;
	uint64_t counts[COUNTS];
	uint64_t transfers;
};

extern struct node *nodes;
extern struct tally *tallies; /* the first takes what does not count */
extern enum phase phase;

void tree_begin(void);

/* `by_pointer` tells how it is called, should it be new. */
uint32_t tree_child(uint32_t parent, const struct function *function, bool by_pointer);

/* Where the node's work goes in this phase. */
uint32_t tree_tally(uint32_t node);

/* The nearest call, from this one up, that is no lock's routine and no copy's. */
uint32_t tree_owner(uint32_t node);

/* Writes the `call` records, and begins the `window` with their totals. Of deferred work, that
 * share belongs to the counted loops. */
void tree_report(enum metric unit, double counted_share, bool has_names, struct writer *out);
void tree_forget(void);

/* sites.c. What each address has counted in this slice, by itself and by its calls. */

extern bool follows_sites;

/* A node as reached by one chain of calling instructions. The first stands for the root. */
extern struct call_frame {
	uint64_t site;
	uint64_t count;
	uint32_t parent;
	uint32_t node;
} * frames;

/* How often a block has run for the loops, and as their deferred work. */
struct block_runs {
	uint64_t by_party[PARTY_BACKGROUND];
	uint64_t first;
	size_t own_count;
	bool has_run; /* since the last report, for anyone */
	bool is_of_boot;
	char steps[];
};

void sites_begin(void);

/* A boot is not instrumented, but QEMU translates only what is about to run. The first report names
 * the functions that ran before its end, and each names the others that ran since the last. */
void sites_note_translation(uint64_t address);
void sites_end_boot(void);
void sites_report_functions(const struct symbols *symbols, struct writer *out);

/* Its first `own_count` instructions count. */
struct block_runs *sites_add_block(const struct translation *translation, size_t own_count);

/* The frame of a node that was returned to from the frame `from`, or called there at `site`. */
uint32_t sites_frame(uint32_t from, uint32_t node, uint64_t site);

/* An instruction, and the frame that ran it. */
struct origin {
	uint64_t address;
	uint32_t frame;
};

/* The instruction of that caller which led to it. */
struct origin sites_origin_in(struct origin origin, uint32_t node);

void sites_charge_transfers(struct origin origin, uint64_t transfers, struct writer *out);
void sites_report(enum metric unit, double counted_share, struct writer *out);
void sites_forget(void);

/* masking.c. `ran` is the CPU's instructions so far. The report adds to the `window`. */

void masking_begin(unsigned cpu, uint64_t ran, uint32_t node);
void masking_end(unsigned cpu, uint64_t ran);
void masking_report(struct writer *out);
void masking_forget(void);

/* cpus.c. Follows each CPU along the tree. */

void cpus_instrument(const struct translation *translation);
void cpus_enter(enum phase next, enum metric unit);

/* While a copy waits for its turn, user space does not count on its CPU. */
void cpus_set_waiting(unsigned cpu, bool is_waiting);

/* In the open phase: all that ran, and how much of that each CPU was halted for, added up. */
struct window_time {
	uint64_t executed;
	uint64_t idle;
};

struct window_time cpus_take_time(void);

/* accesses.c. What each CPU did to the lines that several use, and to locks. */

struct access {
	unsigned cpu;
	uint32_t node;
	uint64_t work; /* the instructions that this CPU has run for the loops */
	uint32_t info; /* QEMU's */
	uint64_t address;
	struct origin origin;
};

enum access_kind { ACCESS_PLAIN, ACCESS_IN_BULK, ACCESS_ATOMIC, ACCESS_LOCKING };

void accesses_note(const struct access *access, enum access_kind kind);

/* What one call on one CPU did to one line, or else to one lock. */
struct use {
	uint64_t address;
	uint32_t node;
	uint32_t cpu;
	uint64_t touched; /* these two have a bit for each byte */
	uint64_t written;
	uint32_t reads;
	uint32_t writes;
	uint32_t takes;
	uint64_t held;
	struct origin origin; /* of its first write, or where it first took the lock */
};

enum { LINE_BYTES = 64 };

/* They hold until accesses_forget, and may be sorted. NULL if there were too many. */
struct use *accesses_all(size_t *count);
void accesses_forget(void);

/* sharing.c. Writes the `line` and `lock` records, and gives each call its transfers. */
struct hottest {
	uint64_t line;                       /* its transfers */
	uint64_t lock;                       /* the instructions for which it was held */
	uint64_t true_lines[1 + NEXT_LINES]; /* the same for true sharing, the hottest first */
	bool is_known;
};

struct hottest sharing_report(uint64_t loops, const struct symbols *symbols, struct writer *out);

#endif
