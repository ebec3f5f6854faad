#include "plugin/decode.h"

#include "base/base.h"

#include <string.h>

#define EVENT(name) (OPERATION_EVENT + METRIC_##name)

/* The first that fits holds. */
struct pattern {
	uint32_t mask;
	uint32_t bits;
	unsigned operation;
};

/* The bytes after the prefixes, the first of them lowest. */
static const struct pattern X86_PATTERNS[] = {
	{0xc0fe, 0xc086, OPERATION_OTHER}, /* xchg of two registers */
	{0xfe, 0x86, EVENT(ATOMICS)},      /* any other locks by itself */
	{0xffff, 0x050f, EVENT(SYSCALLS)},
	{0xffff, 0x340f, EVENT(SYSCALLS)},          /* sysenter */
	{0xffff, 0x80cd, EVENT(SYSCALLS)},          /* int $0x80 */
	{0xffffff, 0xcb010f, EVENT(USER_ACCESSES)}, /* stac */
	{0xc0ffff, 0xc0010f, OPERATION_OTHER},      /* swapgs and its kin */
	{0x38ffff, 0x38010f, EVENT(TLB_FLUSHES)},   /* invlpg */
	{0xffffff, 0x82380f, EVENT(TLB_FLUSHES)},   /* invpcid */
	{0x38ffff, 0x20220f, EVENT(TLB_FLUSHES)},   /* a write to cr4, which flushes all */
	{0x38ffff, 0x18220f, EVENT(CR3_WRITES)},
	{0xffff, 0x300f, EVENT(MSR_WRITES)},
	{0xf8ffff, 0xe8ae0f, EVENT(BARRIERS)}, /* lfence */
	{0xf0ffff, 0xf0ae0f, EVENT(BARRIERS)}, /* mfence and sfence */
	{0x38ff, 0x10ff, EVENT(INDIRECT_CALLS)},
	{0x38ff, 0x20ff, EVENT(INDIRECT_CALLS)},  /* and jumps */
	{0xf0, 0x50, OPERATION_ON_STACK},         /* push and pop */
	{0xff, 0xe8, OPERATION_ON_STACK},         /* call */
	{0xff, 0xc3, OPERATION_ON_STACK},         /* ret */
	{0xff07fd, 0x240489, OPERATION_ON_STACK}, /* mov from or to an offset of rsp */
	{0xff, 0xfa, OPERATION_MASK},
	{0xff, 0xfb, OPERATION_UNMASK},
	{0xff, 0x9d, OPERATION_UNMASK}, /* popf, by which older kernels restore the flag */
	{0xff, 0xf4, OPERATION_HALT},
	{0xff, 0xcf, OPERATION_LEAVE_TRAP},
};

static const struct pattern ARM64_PATTERNS[] = {
	{0x3fe00000, 0x08000000, EVENT(ATOMICS)}, /* stxr, which ends a sequence */
	{0xbfe00000, 0x88200000, EVENT(ATOMICS)}, /* stxp */
	{0xbfa07c00, 0x08207c00, EVENT(ATOMICS)}, /* casp */
	{0x3fa07c00, 0x08a07c00, EVENT(ATOMICS)}, /* cas */
	{0x3f208c00, 0x38200000, EVENT(ATOMICS)}, /* ldadd and its kin */
	{0x3f20fc00, 0x38208000, EVENT(ATOMICS)}, /* swp */
	{0xffe0001f, 0xd4000001, EVENT(SYSCALLS)},
	{0xfff8e000, 0xd5088000, EVENT(TLB_FLUSHES)},    /* tlbi */
	{0xfffff0df, 0xd503309f, EVENT(BARRIERS)},       /* dsb and dmb */
	{0xfffff0ff, 0xd50330df, EVENT(BARRIERS)},       /* isb */
	{0xffffffc0, 0xd5182000, EVENT(CR3_WRITES)},     /* to ttbr0_el1 or ttbr1_el1 */
	{0xfff8f000, 0xd5184000, OPERATION_OTHER},       /* to the flags, or the state of a trap */
	{0xfff00000, 0xd5100000, EVENT(MSR_WRITES)},     /* to any other system register */
	{0xfedff000, 0xd61f0000, EVENT(INDIRECT_CALLS)}, /* br and blr, also with authentication */
	{0x3f200c00, 0x38000800, EVENT(USER_ACCESSES)},  /* ldtr and sttr */
	{0x3e0003e0, 0x280003e0, OPERATION_ON_STACK},    /* ldp and stp at sp */
	{0xffffffff, 0xd503207f, OPERATION_HALT},        /* wfi */
	{0xffffffe0, 0xd50b7420, OPERATION_CLEAR_LINE},
	{0xffffffff, 0xd69f03e0, OPERATION_LEAVE_TRAP},
	{0xfffffc1f, 0x3940001f | ARM64_LETTER_OFFSET << 10, OPERATION_LETTER},
};

static unsigned operation_among(const struct pattern *patterns, size_t count, uint32_t word)
{
	for (size_t i = 0; i < count; i++)
		if ((word & patterns[i].mask) == patterns[i].bits)
			return patterns[i].operation;
	return OPERATION_OTHER;
}

unsigned decode_x86(const uint8_t code[LONGEST_INSTRUCTION])
{
	enum { LOCK = 0xf0, REP = 0xf3 };
	static const uint8_t PREFIXES[] = {LOCK, REP,  0xf2, 0x66, 0x67, 0x26,
					   0x2e, 0x36, 0x3e, 0x64, 0x65};
	const uint8_t *opcode = code;
	bool repeats = false;

	if (memcmp(code, "\x0f\x1f\x80", 3) == 0 && word_at(code + 3) - X86_MARK < MARK_KINDS)
		return OPERATION_MARK + word_at(code + 3) - X86_MARK;
	if (memcmp(code, "\xf6\x87", 2) == 0 && word_at(code + 2) == X86_MARK)
		return OPERATION_LETTER;
	/* smp_mb() adds nothing to the word below the stack. */
	if (memcmp(code, "\xf0\x83\x44\x24\xfc\x00", 6) == 0)
		return EVENT(BARRIERS);
	for (;
	     opcode < code + LONGEST_INSTRUCTION - 5 && memchr(PREFIXES, *opcode, sizeof PREFIXES);
	     opcode++) {
		if (*opcode == LOCK)
			return EVENT(ATOMICS);
		repeats |= *opcode == REP;
	}
	opcode += (*opcode & 0xf0) == 0x40; /* REX */
	if (repeats && ((*opcode & 0xfe) == 0xa4 || (*opcode & 0xfe) == 0xaa))
		return OPERATION_REPEATED;

	const unsigned operation =
		operation_among(X86_PATTERNS, COUNT_OF(X86_PATTERNS), word_at(opcode));

	/* With that bit of REX, the code of rsp means r12. */
	return operation == OPERATION_ON_STACK && *opcode >> 4 == 8 && opcode > code &&
			       (opcode[-1] & 0x03) != 0
		       ? OPERATION_OTHER
		       : operation;
}

unsigned decode_arm64(const uint8_t code[LONGEST_INSTRUCTION])
{
	static const uint32_t FIRST_MARK = 0xd280001f | ARM64_MARK << 5;
	const uint32_t word = word_at(code);

	for (uint32_t kind = 0; kind < MARK_KINDS; kind++)
		if (word == FIRST_MARK + (kind << 5))
			return OPERATION_MARK + kind;
	return operation_among(ARM64_PATTERNS, COUNT_OF(ARM64_PATTERNS), word);
}
