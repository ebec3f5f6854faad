/* Takes an x86-64 instruction apart, as far as is needed to find the addresses in it. */
#ifndef KINDEX_MEASURE_TARGET_X86_H
#define KINDEX_MEASURE_TARGET_X86_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* More than an instruction can have. */
enum { X86_READ_BYTES = 32 };

/* Its displacement and then its immediate follow its first `head` bytes. */
struct x86_instruction {
	size_t head;
	size_t displacement;
	size_t immediate;
	bool is_relative; /* the displacement is from its end: an operand's, or a jump's */
	bool is_per_cpu;
	bool may_be_padding;
};

struct x86_instruction x86_decode(const uint8_t code[X86_READ_BYTES]);

#endif
