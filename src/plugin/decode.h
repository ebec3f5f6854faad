/* The few kinds of instruction that the plugin must tell from the rest. */
#ifndef KINDEX_PLUGIN_DECODE_H
#define KINDEX_PLUGIN_DECODE_H

#include "base/platform/marks.h"
#include "plugin/qemu.h"

enum operation {
	OPERATION_OTHER,
	OPERATION_ATOMIC,
	OPERATION_REPEATED,   /* x86's rep movs and rep stos, each round of which QEMU runs anew */
	OPERATION_CLEAR_LINE, /* arm64's dc zva, whose stores QEMU does not show */
	OPERATION_LEAVE_TRAP,
	OPERATION_LETTER,
	OPERATION_MARK, /* plus its enum mark_kind */
};

typedef unsigned decoder(const uint8_t code[LONGEST_INSTRUCTION]);

decoder decode_x86, decode_arm64;

#endif
