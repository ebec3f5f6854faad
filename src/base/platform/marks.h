/* Instructions that do nothing, and that no compiler emits. By them a program in a guest speaks to
 * the emulator's plugin, which knows their encodings from here. */
#ifndef KINDEX_BASE_PLATFORM_MARKS_H
#define KINDEX_BASE_PLATFORM_MARKS_H

#include <stdint.h>

enum mark_kind {
	MARK_BOOTED, /* the text before it is the guest's kallsyms */
	MARK_READY,  /* the kernel has done some work since, on which to try the names */
	MARK_OPEN,   /* this and the next enclose one copy's counted loops */
	MARK_CLOSE,
	MARK_SLICE, /* the slice is good; the text before it is its counted loops, and all its loops
		     */
	MARK_UNIT,  /* a slice follows; the text before it is what is to be counted */
	MARK_LEAD_IN, /* a copy begins its loops */
	MARK_WAIT,    /* this and the next enclose a copy's wait for its turn */
	MARK_GO,
	MARK_SAMPLE, /* a test is about to be set up */
	MARK_KINDS
};

/* A mark adds its kind to these. */
#define X86_MARK 0x4b580000 /* the displacement of a nopl */
#define ARM64_MARK 0x4b50   /* what a movz gives to xzr */

/* A plugin sees addresses and no values. So a letter is the low byte of a load's address. */
#define ARM64_LETTER_OFFSET 0x400

#if defined(__GNUC__) && defined(__x86_64__)
#define MARK(kind) __asm__ volatile("nopl %c0(%%rax)" : : "i"(X86_MARK + (kind)) : "memory")
#define MARK_LETTER(address)                                                                       \
	__asm__ volatile("testb $0x4b, %c1(%0)"                                                    \
			 :                                                                         \
			 : "D"((uintptr_t)(address)-X86_MARK), "i"(X86_MARK)                       \
			 : "cc")
#elif defined(__GNUC__) && defined(__aarch64__)
#define MARK(kind) __asm__ volatile("movz xzr, %0" : : "i"(ARM64_MARK + (kind)) : "memory")
#define MARK_LETTER(address)                                                                       \
	__asm__ volatile("ldrb wzr, [%0, %1]"                                                      \
			 :                                                                         \
			 : "r"((uintptr_t)(address)-ARM64_LETTER_OFFSET),                          \
			   "i"(ARM64_LETTER_OFFSET))
#else
#define MARK(kind) ((void)0)
#define MARK_LETTER(address) ((void)(address))
#endif

/* Where QEMU runs its CPUs in turn, this ends the turn. */
static inline void yield_cpu(void)
{
#if defined(__GNUC__) && defined(__x86_64__)
	__asm__ volatile("pause");
#elif defined(__GNUC__) && defined(__aarch64__)
	__asm__ volatile("yield");
#endif
}

static inline void mark_text(const char *text)
{
	static const _Alignas(256) char LETTERS[256] = {0};

	for (; *text != '\0'; text++)
		MARK_LETTER(&LETTERS[(unsigned char)*text]);
}

#endif
