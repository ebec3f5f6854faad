/* Digests of an x86-64 kernel's functions. An address counts by the name that it has, so that code
 * which has only moved is the same. */
#include "measure/target/image.h"

#include "base/digest.h"
#include "base/number.h"
#include "base/text.h"
#include "measure/target/elf.h"
#include "measure/target/x86.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* What follows a variable may be anything that has no name, so only its start counts. */
enum { MOST_VARIABLE_BYTES = 1024 };

struct kernel {
	struct bytes elf;
	const struct symbols *symbols;
};

struct digests {
	uint64_t instructions;
	uint64_t data;
};

static bool is_in_image(uint64_t address)
{
	return address >> 28 == UINT64_C(0xffffffff8) && (address >> 24 & 0xf) != 0;
}

/* What the file has from the symbol up to the next one. It is borrowed. */
static struct bytes bytes_of(const struct kernel *kernel, const struct symbol *symbol)
{
	const struct bytes *const elf = &kernel->elf;

	if (symbol + 1 == kernel->symbols->items + kernel->symbols->count)
		return (struct bytes){0};
	for (uint64_t i = 0; i < bytes_number(elf, ELF_SEGMENT_COUNT_AT, 2); i++) {
		const uint64_t segment = bytes_number(elf, ELF_SEGMENTS_AT, 8) + i * SEGMENT_BYTES;
		const uint64_t offset =
			least(bytes_number(elf, segment + SEGMENT_OFFSET_AT, 8), elf->size);
		const uint64_t size =
			least(bytes_number(elf, segment + SEGMENT_SIZE_AT, 8), elf->size - offset);
		const uint64_t into =
			symbol->address - bytes_number(elf, segment + SEGMENT_ADDRESS_AT, 8);

		if (into < size)
			return (struct bytes){
				elf->data + offset + into,
				.size = (size_t)least(size - into,
						      symbol[1].address - symbol->address)};
	}
	return (struct bytes){0};
}

/* Its content tells when the kernel was built, or where its code lies. */
static bool is_of_the_build(const char *variable)
{
	static const char *const PATTERNS[] = {
		"linux_*banner",       "init_uts_ns",  "kallsyms_*", "__stop_*",
		"__alt_instructions*", "__smp_locks*", "__*_sites*", "*orc_lookup*"};

	for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
		if (fnmatch(PATTERNS[i], variable, 0) == 0)
			return true;
	return false;
}

static void add_variable(const struct kernel *kernel, const struct symbol *variable,
			 uint64_t *digest)
{
	const struct bytes content = bytes_of(kernel, variable);

	digest_add_text(digest, variable->name);
	for (size_t at = 0; at < least(content.size, MOST_VARIABLE_BYTES); at++) {
		/* A short string may begin anywhere, but a jump table behind it is aligned. */
		const uint64_t word = (variable->address + at) % sizeof word == 0 &&
						      at + sizeof word <= content.size
					      ? bytes_number(&content, at, sizeof word)
					      : 0;
		const struct symbol *const target =
			is_in_image(word) ? symbol_at(kernel->symbols, word) : NULL;

		if (target != NULL && target->address == word)
			digest_add_text(digest, target->name);
		if (target != NULL)
			at += sizeof word - 1;
		else if (content.data[at] != 0)
			digest_add_number(digest, at << CHAR_BIT | content.data[at]);
	}
}

/* An absolute address that begins no variable is mostly that of a string or a jump table. */
static void add_address(const struct kernel *kernel, uint64_t address, bool is_relative,
			struct digests *digests)
{
	const struct symbol *const symbol =
		is_in_image(address) ? symbol_at(kernel->symbols, address) : NULL;

	if (symbol == NULL)
		return;
	if (symbol->is_code && address < kernel->symbols->end_of_code) {
		digest_add_text(&digests->instructions, symbol->name);
	} else if ((is_relative || address == symbol->address) &&
		   variable_at(kernel->symbols, address) != NULL &&
		   !is_of_the_build(symbol->name)) {
		digest_add_number(&digests->data, address - symbol->address);
		add_variable(kernel, symbol, &digests->data);
	}
}

/* A number that is not round may be the offset of a per-CPU variable. */
static void add_operand(const struct kernel *kernel, uint64_t number, struct digests *digests)
{
	enum { PAGE_BYTES = 4096 };
	const struct symbol *const variable = number > PAGE_BYTES && (number + 1) % PAGE_BYTES > 1
						      ? per_cpu_variable_at(kernel->symbols, number)
						      : NULL;

	if (is_in_image(number)) {
		add_address(kernel, number, false, digests);
	} else if (variable != NULL) {
		digest_add_text(&digests->data, variable->name);
		digest_add_number(&digests->data, number - variable->address);
	} else {
		digest_add_number(&digests->instructions, number);
	}
}

static uint64_t operand_at(const uint8_t *code, size_t size)
{
	const uint64_t number =
		bytes_number(&(struct bytes){(uint8_t *)code, .size = size}, 0, size);

	return size == sizeof(int32_t) ? (uint64_t)(int64_t)(int32_t)(uint32_t)number : number;
}

static struct digests digests_of(const struct kernel *kernel, const struct symbol *function)
{
	const struct bytes body = bytes_of(kernel, function);
	struct digests digests = {0};
	struct digests before_padding = {0};

	for (size_t at = 0; at < body.size;) {
		uint8_t code[X86_READ_BYTES] = {0};

		memcpy(code, body.data + at, (size_t)least(sizeof code, body.size - at));

		const struct x86_instruction parts = x86_decode(code);
		const uint64_t displacement = operand_at(code + parts.head, parts.displacement);
		const uint64_t immediate =
			operand_at(code + parts.head + parts.displacement, parts.immediate);

		at += parts.head + parts.displacement + parts.immediate;
		digest_add(&digests.instructions, code, parts.head);
		if (parts.is_relative && at + displacement >= body.size)
			add_address(kernel, function->address + at + displacement, true, &digests);
		else if (!parts.is_per_cpu)
			add_operand(kernel, displacement, &digests);
		add_operand(kernel, immediate, &digests);
		if (!parts.may_be_padding)
			before_padding = digests;
	}
	return before_padding;
}

static int by_name(const void *left, const void *right)
{
	return strcmp(((const struct function_code *)left)->name,
		      ((const struct function_code *)right)->name);
}

static void merge_namesakes(struct kernel_code *code)
{
	struct function_code *kept = code->functions;

	if (code->function_count == 0)
		return;
	qsort(code->functions, code->function_count, sizeof *code->functions, by_name);
	for (struct function_code *part = kept + 1; part < code->functions + code->function_count;
	     part++) {
		if (!text_equal(part->name, kept->name)) {
			*++kept = *part;
			continue;
		}
		kept->instructions += part->instructions;
		kept->data += part->data;
		free(part->name);
	}
	code->function_count = (size_t)(kept + 1 - code->functions);
}

static uint32_t shortened(uint64_t digest)
{
	return (uint32_t)(digest ^ digest >> 32) | 1;
}

struct kernel_code image_code(const char *path, const struct symbols *symbols)
{
	const struct kernel kernel = {image_elf(path), symbols};
	struct kernel_code code = {0};

	for (size_t i = 0;
	     i < symbols->count && payload_architecture(&kernel.elf) == ARCHITECTURE_X86_64; i++) {
		const struct symbol *const symbol = &symbols->items[i];

		if (!symbol->is_code || fnmatch("_e*text", symbol->name, 0) == 0)
			continue;

		const struct digests digests = digests_of(&kernel, symbol);

		*APPEND(code.functions, code.function_count) = (struct function_code){
			text_copy(symbol->name), shortened(digests.instructions),
			symbols->has_variables ? shortened(digests.data) : 0};
	}
	merge_namesakes(&code);
	free(kernel.elf.data);
	return code;
}
