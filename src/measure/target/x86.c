/* The opcode maps are in volume 2 of Intel's manual, appendix A. */
#include "measure/target/x86.h"

#include <string.h>

enum { MOST_PREFIXES = 14, ESCAPE = 0x0f };

/* What follows an opcode. A capital has a ModRM byte first.
 *   b, w, e   an immediate of 1, 2 or 3 bytes      z   of the operand's size, up to 4
 *   q         of the operand's size, up to 8       a   an address of 8 bytes
 *   r         a jump of 4 bytes                    G, H   as B and Z for `test`, and otherwise M */
static const char ONE_BYTE[] = "MMMMbz..MMMMbz..MMMMbz..MMMMbz..MMMMbz..MMMMbz..MMMMbz..MMMMbz.."
			       "...................................M....zZbB....bbbbbbbbbbbbbbbb"
			       "BZBBMMMMMMMMMMMM................aaaa....bz......bbbbbbbbqqqqqqqq"
			       "BBw...BZe.w..b..MMMM....MMMMMMMMbbbbbbbbrr.b..........GH......MM";
static const char TWO_BYTES[] = "MMMM.........M.BMMMMMMMMMMMMMMMMMMMM....MMMMMMMM........M.B....."
				"MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMBBBBMMM.MMMMMMMM"
				"rrrrrrrrrrrrrrrrMMMMMMMMMMMMMMMM...MBM.....MBMMMMMMMMMMMMMBMMMMM"
				"MMBMBBBM........MMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMMM";

_Static_assert(sizeof ONE_BYTE == 257 && sizeof TWO_BYTES == 257, "a letter for each opcode");

/* Moves `head` past the opcode. */
static char read_opcode(const uint8_t *code, size_t *head)
{
	const uint8_t *const first = code + *head;

	if (first[0] == ESCAPE) {
		*head += first[1] == 0x38 || first[1] == 0x3a ? 3 : 2;
		return TWO_BYTES[first[1]];
	}
	if (first[0] != 0xc4 && first[0] != 0xc5 && first[0] != 0x62) {
		*head += 1;
		return ONE_BYTE[first[0]];
	}

	/* VEX and EVEX name the map themselves. */
	const unsigned map = first[0] == 0xc5 ? 1 : first[1] & 7U;

	*head += first[0] == 0xc5 ? 3 : first[0] == 0xc4 ? 4 : 5;
	if (map == 1)
		return TWO_BYTES[code[*head - 1]];
	return "MB"[map == 3];
}

static void read_operand(const uint8_t *code, struct x86_instruction *instruction)
{
	const unsigned mode = code[instruction->head] >> 6;
	const unsigned memory = code[instruction->head++] & 7U;
	const unsigned base = mode != 3 && memory == 4 ? code[instruction->head++] & 7U : memory;

	instruction->is_relative = mode == 0 && memory == 5;
	instruction->displacement = mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0;
}

static size_t immediate_bytes(char form, bool is_test, size_t operand_bytes)
{
	if (form == 'b' || form == 'B' || (form == 'G' && is_test))
		return 1;
	if (form == 'z' || form == 'Z' || (form == 'H' && is_test))
		return operand_bytes == 2 ? 2 : 4;
	if (form == 'w' || form == 'e')
		return form == 'w' ? 2 : 3;
	return form == 'q' ? operand_bytes : form == 'a' ? 8 : 0;
}

struct x86_instruction x86_decode(const uint8_t code[X86_READ_BYTES])
{
	static const uint8_t PREFIXES[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65,
					   0x66, 0x67, 0xf0, 0xf2, 0xf3};
	struct x86_instruction instruction = {0};
	size_t operand_bytes = 4;

	for (; instruction.head < MOST_PREFIXES &&
	       memchr(PREFIXES, code[instruction.head], sizeof PREFIXES) != NULL;
	     instruction.head++) {
		instruction.is_per_cpu |= code[instruction.head] == 0x65;
		operand_bytes = code[instruction.head] == 0x66 ? 2 : operand_bytes;
	}
	if ((code[instruction.head] & 0xf0) == 0x40 && (code[instruction.head++] & 8) != 0)
		operand_bytes = 8;

	const uint8_t *const opcode = code + instruction.head;
	const char form = read_opcode(code, &instruction.head);
	const bool is_test = (code[instruction.head] >> 3 & 7) < 2;

	instruction.may_be_padding = opcode[0] == 0x90 || opcode[0] == 0xcc || opcode[0] == 0 ||
				     (opcode[0] == ESCAPE && opcode[1] == 0x1f);
	if (form >= 'A' && form <= 'Z')
		read_operand(code, &instruction);
	if (form == 'r') {
		instruction.displacement = 4;
		instruction.is_relative = true;
	}
	instruction.immediate = immediate_bytes(form, is_test, operand_bytes);
	return instruction;
}
