/* The plugin for QEMU: it follows the guest's marks, and has the code between them counted.
 * Until the guest has booted, nothing is instrumented. */
#include "plugin/slice.h"

#include "base/base.h"
#include "base/io.h"
#include "base/number.h"
#include "base/text.h"
#include "model/plugin_protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static decoder *decode;
static step_reader *read_step;
static int kallsyms_file;
static int map_file;
static struct writer out;

static enum { BOOTING, TRYING_NAMES, COUNTING } stage;
static struct symbols symbols;
static const char *origin; /* of the symbols */
static struct bytes letters;

/* The functions that ran while the names were tried, and those whose first instruction did. */
static struct trial {
	const struct function *function;
	bool was_entered;
} * trials;
static size_t trial_count;

/* kindex reads the file by the same offset, which must stay where it is. */
static void flush_records(void)
{
	if (out.held.size > 0 &&
	    pwrite(out.descriptor, out.held.data, out.held.size, (off_t)out.bytes_written) > 0)
		out.bytes_written += out.held.size;
	out.held.size = 0;
}

static void choose_symbols(void)
{
	bool is_of_guest = false;

	write_all(kallsyms_file, letters.data, letters.size);
	symbols = symbols_choose(kallsyms_file, map_file, &is_of_guest);
	origin = is_of_guest                ? SYMBOLS_OF_GUEST
		 : symbols.end_of_code != 0 ? SYMBOLS_OF_MAP
					    : SYMBOLS_NONE;
}

static void try_names(const struct translation *translation)
{
	size_t known = 0;

	while (known < trial_count && trials[known].function != translation->function)
		known++;
	if (known == trial_count)
		APPEND(trials, trial_count)->function = translation->function;
	trials[known].was_entered |= translation->enters;
}

static bool is_called(const struct function *function)
{
	return function->role == ROLE_PLAIN || function->role >= ROLE_LOCKING;
}

/* With another build's map, calls land in the middle of what it takes for functions. */
static bool names_fit(void)
{
	enum { MOST_PERCENT_UNENTERED = 2 };
	size_t named = 0;
	size_t entered = 0;

	for (size_t i = 0; i < trial_count; i++) {
		named += is_called(trials[i].function);
		entered += is_called(trials[i].function) && trials[i].was_entered;
	}
	return 2 * named > trial_count && 100 * (named - entered) <= MOST_PERCENT_UNENTERED * named;
}

static void begin_counting(void)
{
	if (text_equal(origin, SYMBOLS_OF_MAP) && !names_fit()) {
		origin = SYMBOLS_STALE;
		symbols = (struct symbols){0};
	}
	writer_simple(&out, "ready", "symbols", origin);
	flush_records();
}

static void run_mark(unsigned cpu, void *context)
{
	const enum mark_kind kind = *(const enum mark_kind *)context;

	if ((kind == MARK_BOOTED && stage == BOOTING) ||
	    (kind == MARK_READY && stage == TRYING_NAMES)) {
		(stage == BOOTING ? choose_symbols : begin_counting)();
		stage++;
		qemu_drop_translations();
	} else if (kind == MARK_SAMPLE) {
		sites_end_boot();
	} else if (stage == COUNTING && nodes != NULL) {
		bytes_add(&letters, "", 1);
		slice_take_mark(qemu_cpu(cpu), kind, (const char *)letters.data, &symbols, &out);
		flush_records();
	}
	letters.size = 0;
}

static void take_letter(unsigned cpu, uint32_t access, uint64_t address, void *context)
{
	(void)cpu, (void)access, (void)context;
	bytes_add(&letters, &(uint8_t){(uint8_t)address}, 1);
}

static void translate(struct qemu_block *block)
{
	enum { MOST_INSTRUCTIONS = 1024 }; /* twice what QEMU puts in a block */
	static enum mark_kind kinds[MARK_KINDS];
	static struct qemu_instruction *instructions[MOST_INSTRUCTIONS];
	static unsigned operations[MOST_INSTRUCTIONS];
	static struct step steps[MOST_INSTRUCTIONS];
	static uint64_t addresses[MOST_INSTRUCTIONS];
	struct translation translation = {
		block, .count = (size_t)least(qemu_plugin_tb_n_insns(block), MOST_INSTRUCTIONS),
		.instructions = instructions, .operations = operations};
	const uint64_t first = qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(block, 0));
	uint64_t last = first;
	uint64_t start = 0;

	sites_note_translation(first);
	if (stage == BOOTING && is_in_kernel(first))
		return;
	for (size_t i = 0; i < translation.count; i++) {
		uint8_t code[LONGEST_INSTRUCTION];

		instructions[i] = qemu_plugin_tb_get_insn(block, i);
		last = addresses[i] = qemu_plugin_insn_vaddr(instructions[i]);
		qemu_read_code(instructions[i], code);
		operations[i] = decode(code);
		steps[i] = read_step(code);
		if (operations[i] == OPERATION_LETTER)
			watch_accesses(instructions[i], take_letter, NULL);
		if (operations[i] >= OPERATION_MARK) {
			const enum mark_kind kind = operations[i] - OPERATION_MARK;

			kinds[kind] = kind;
			watch_execution(instructions[i], run_mark, &kinds[kind]);
		}
	}
	if (stage == BOOTING)
		return;
	translation.function = function_at(&symbols, last, first, &start);
	translation.enters = start >= first;
	translation.bulk_from = translation.function->role == ROLE_BULK
					? 0
					: bulk_loop_start(steps, addresses, translation.count);
	(stage == COUNTING ? cpus_instrument : try_names)(&translation);
}

static const char *option_value(const char *key, int count, char *const *options)
{
	for (int i = 0; i < count; i++)
		if (text_starts_with(options[i], key) && options[i][strlen(key)] == '=')
			return options[i] + strlen(key) + 1;
	return "";
}

static int descriptor_in(const char *text)
{
	uint64_t number = 0;

	return parse_whole(text, &number) && number < INT32_MAX ? (int)number : -1;
}

int qemu_plugin_install(uint64_t id, const struct qemu_facts *facts, int count, char **options)
{
	const bool is_known = qemu_begin(id, facts, translate);

	if (count == 1 && text_starts_with(options[0], PLUGIN_PROBE_KEY "=")) {
		puts(is_known ? PLUGIN_FITS : PLUGIN_IS_TOO_OLD);
		fflush(stdout);
		_exit(0);
	}
	decode = text_equal(facts->architecture, "aarch64") ? decode_arm64 : decode_x86;
	read_step = decode == decode_arm64 ? step_of_arm64 : step_of_x86;
	out.descriptor = descriptor_in(option_value(PLUGIN_RECORDS_KEY, count, options));
	kallsyms_file = descriptor_in(option_value(PLUGIN_KALLSYMS_KEY, count, options));
	map_file = descriptor_in(option_value(PLUGIN_MAP_KEY, count, options));
	follows_sites = text_equal(option_value(PLUGIN_SITES_KEY, count, options), "1");
	return is_known && out.descriptor >= 0 ? 0 : 1;
}
