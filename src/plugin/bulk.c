/* Knows a loop that copies or clears by its shape, since kernels rename such routines and inline
 * them: it is unrolled, and has only moves and the arithmetic of its pointers. */
#include "plugin/decode.h"

#include "base/base.h"

enum { FEWEST_STORES = 4 };

struct step step_of_x86(const uint8_t code[LONGEST_INSTRUCTION])
{
	enum { REGISTER_OPERAND = 0xc0 };
	/* add, sub, cmp, test and mov, between registers. */
	static const uint8_t ARITHMETIC[] = {0x01, 0x29, 0x39, 0x3b, 0x81, 0x83, 0x85, 0x89};
	const bool is_wide = (code[0] & 0xf8) == 0x48;
	const uint8_t *const opcode = code + ((code[0] & 0xf0) == 0x40);
	const uint8_t operand = opcode[1 + (opcode[0] == 0x0f)];

	if ((opcode[0] & 0xf0) == 0x70)
		return (struct step){STEP_BRANCH, 2 + (int8_t)opcode[1]};
	if (opcode[0] == 0x0f && (opcode[1] & 0xf0) == 0x80)
		return (struct step){STEP_BRANCH, 6 + (int64_t)(int32_t)word_at(opcode + 2)};
	/* mov from a register or of a constant, and movnti. */
	if (is_wide && operand < REGISTER_OPERAND &&
	    (opcode[0] == 0x89 || opcode[0] == 0xc7 || (opcode[0] == 0x0f && opcode[1] == 0xc3)))
		return (struct step){STEP_STORE, 0};
	/* A load, lea, nop, and the long forms of nop and prefetch. */
	if (opcode[0] == 0x8b || opcode[0] == 0x8d || opcode[0] == 0x90 ||
	    (opcode[0] == 0x0f && (opcode[1] == 0x18 || opcode[1] == 0x1f)))
		return (struct step){STEP_HELPER, 0};
	if (opcode[0] == 0xff && (operand & 0xf0) == REGISTER_OPERAND) /* inc and dec */
		return (struct step){STEP_HELPER, 0};
	for (size_t i = 0; i < COUNT_OF(ARITHMETIC); i++)
		if (opcode[0] == ARITHMETIC[i] && operand >= REGISTER_OPERAND)
			return (struct step){STEP_HELPER, 0};
	return (struct step){STEP_OTHER, 0};
}

/* A signed number of instructions, which begins at bit 5. */
static int64_t arm64_jump(uint32_t word, unsigned bits)
{
	const int64_t field = word >> 5 & ((1U << bits) - 1);

	return 4 * (field >> (bits - 1) != 0 ? field - (INT64_C(1) << bits) : field);
}

struct step step_of_arm64(const uint8_t code[LONGEST_INSTRUCTION])
{
	const uint32_t word = word_at(code);

	if ((word & 0xff000010) == 0x54000000 ||
	    (word & 0x7e000000) == 0x34000000) /* b.cond, cbz */
		return (struct step){STEP_BRANCH, arm64_jump(word, 19)};
	if ((word & 0x7e000000) == 0x36000000) /* tbz */
		return (struct step){STEP_BRANCH, arm64_jump(word, 14)};
	if ((word & 0xfe400000) == 0xa8000000) /* stp and stnp of two whole registers */
		return (struct step){STEP_STORE, 0};
	/* ldp and ldnp; add, sub and cmp of a constant; tst; prfm. */
	if ((word & 0xfe400000) == 0xa8400000 || (word & 0x1f800000) == 0x11000000 ||
	    (word & 0x7f80001f) == 0x7200001f || (word & 0xffc00000) == 0xf9800000)
		return (struct step){STEP_HELPER, 0};
	return (struct step){STEP_OTHER, 0};
}

size_t bulk_loop_start(const struct step *steps, const uint64_t *addresses, size_t count)
{
	const size_t last = count - 1;
	size_t stores = 0;

	for (size_t i = last;
	     steps[last].kind == STEP_BRANCH && i-- > 0 && steps[i].kind != STEP_OTHER;) {
		stores += steps[i].kind == STEP_STORE;
		if (addresses[i] == addresses[last] + (uint64_t)steps[last].jump)
			return stores >= FEWEST_STORES ? i : count;
	}
	return count;
}
