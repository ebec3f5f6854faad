/* The few kinds of instruction that the plugin must tell from the rest. */
#ifndef KINDEX_PLUGIN_DECODE_H
#define KINDEX_PLUGIN_DECODE_H

#include "base/platform/marks.h"
#include "model/metric.h"
#include "plugin/qemu.h"

enum operation {
	OPERATION_OTHER,
	OPERATION_ON_STACK, /* it touches no other memory */
	OPERATION_HALT,
	OPERATION_REPEATED,   /* x86's rep movs and rep stos, each round of which QEMU runs anew */
	OPERATION_CLEAR_LINE, /* arm64's dc zva, whose stores QEMU does not show */
	OPERATION_LEAVE_TRAP,
	OPERATION_MASK, /* interrupts; only x86 has these two */
	OPERATION_UNMASK,
	OPERATION_LETTER,
	OPERATION_EVENT,                           /* plus its enum metric */
	OPERATION_MARK = OPERATION_EVENT + EVENTS, /* plus its enum mark_kind */
};

typedef unsigned decoder(const uint8_t code[LONGEST_INSTRUCTION]);

decoder decode_x86, decode_arm64;

static inline uint32_t word_at(const uint8_t *code)
{
	return code[0] | (uint32_t)code[1] << 8 | (uint32_t)code[2] << 16 | (uint32_t)code[3] << 24;
}

/* bulk.c. What an instruction could be in a loop that copies or clears. */
struct step {
	enum { STEP_OTHER, STEP_STORE, STEP_HELPER, STEP_BRANCH } kind;
	int64_t jump; /* in bytes, from the branch itself */
};

typedef struct step step_reader(const uint8_t code[LONGEST_INSTRUCTION]);

step_reader step_of_x86, step_of_arm64;

/* Where such a loop begins, if a block ends in one; otherwise `count`. */
size_t bulk_loop_start(const struct step *steps, const uint64_t *addresses, size_t count);

#endif
