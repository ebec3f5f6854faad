#include "plugin/decode.h"

#include <string.h>

unsigned decode_x86(const uint8_t code[LONGEST_INSTRUCTION])
{
	enum { LOCK = 0xf0, REP = 0xf3, IRET = 0xcf, REGISTER_OPERAND = 0xc0 };
	static const uint8_t PREFIXES[] = {LOCK, REP,  0xf2, 0x66, 0x67, 0x26,
					   0x2e, 0x36, 0x3e, 0x64, 0x65};
	const uint8_t *opcode = code;
	bool repeats = false;

	if (memcmp(code, "\x0f\x1f\x80", 3) == 0 && word_at(code + 3) - X86_MARK < MARK_KINDS)
		return OPERATION_MARK + word_at(code + 3) - X86_MARK;
	if (memcmp(code, "\xf6\x87", 2) == 0 && word_at(code + 2) == X86_MARK)
		return OPERATION_LETTER;
	for (;
	     opcode < code + LONGEST_INSTRUCTION - 3 && memchr(PREFIXES, *opcode, sizeof PREFIXES);
	     opcode++) {
		if (*opcode == LOCK)
			return OPERATION_ATOMIC;
		repeats |= *opcode == REP;
	}
	opcode += (*opcode & 0xf0) == 0x40; /* REX */

	const unsigned of_any_width = *opcode & 0xfeU;

	if (of_any_width == 0x86 && opcode[1] < REGISTER_OPERAND) /* xchg locks by itself */
		return OPERATION_ATOMIC;
	if (repeats && (of_any_width == 0xa4 || of_any_width == 0xaa))
		return OPERATION_REPEATED;
	return *opcode == IRET ? OPERATION_LEAVE_TRAP : OPERATION_OTHER;
}

unsigned decode_arm64(const uint8_t code[LONGEST_INSTRUCTION])
{
	static const uint32_t FIRST_MARK = 0xd280001f | ARM64_MARK << 5;
	static const struct {
		uint32_t mask;
		uint32_t bits;
		enum operation operation;
	} PATTERNS[] = {
		{0x3fe00000, 0x08000000, OPERATION_ATOMIC}, /* stxr, which ends a sequence */
		{0xbfe00000, 0x88200000, OPERATION_ATOMIC}, /* stxp */
		{0xbfa07c00, 0x08207c00, OPERATION_ATOMIC}, /* casp */
		{0x3fa07c00, 0x08a07c00, OPERATION_ATOMIC}, /* cas */
		{0x3f208c00, 0x38200000, OPERATION_ATOMIC}, /* ldadd and its kin */
		{0x3f20fc00, 0x38208000, OPERATION_ATOMIC}, /* swp */
		{0xffffffe0, 0xd50b7420, OPERATION_CLEAR_LINE},
		{0xffffffff, 0xd69f03e0, OPERATION_LEAVE_TRAP},
		{0xfffffc1f, 0x3940001f | ARM64_LETTER_OFFSET << 10, OPERATION_LETTER},
	};
	const uint32_t word = word_at(code);

	for (uint32_t kind = 0; kind < MARK_KINDS; kind++)
		if (word == FIRST_MARK + (kind << 5))
			return OPERATION_MARK + kind;
	for (size_t i = 0; i < sizeof PATTERNS / sizeof *PATTERNS; i++)
		if ((word & PATTERNS[i].mask) == PATTERNS[i].bits)
			return PATTERNS[i].operation;
	return OPERATION_OTHER;
}
