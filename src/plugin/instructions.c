/* Counts instructions along the call tree. It needs no stack: a block that holds a function's first
 * instruction was called, and any other one was returned to. */
#include "plugin/counter.h"

#include "base/base.h"
#include "base/number.h"
#include "model/metric.h"
#include "model/plugin_protocol.h"

#include <stdlib.h>
#include <string.h>

enum { ROOT, NO_NODE = INT32_MAX };
enum { MOST_NESTED = 3, MOST_RECURSIONS = 3, SLEEPER_BITS = 14, CLEARED_LINE_BYTES = 64 };

struct sums {
	uint64_t count;
	uint64_t calls;
	uint64_t events[EVENTS];
};

/* A function as reached by one path. A parent stands before its children. */
struct node {
	const struct function *function;
	uint32_t parent;
	uint32_t first_child;
	uint32_t sibling;
	struct sums sums;
};

struct task {
	uint32_t node;
	uint32_t nested;
	uint32_t interrupted[MOST_NESTED];
};

struct block {
	const struct function *function;
	uint64_t repeated; /* the address of the rep instruction that ends it, or 0 */
	uint32_t from;     /* where it was last reached from, and the node that this gave */
	uint32_t to;
	uint64_t own_count; /* its first instructions, which count as such */
	bool enters;
	bool only_repeats;
	bool leaves_trap;
};

static struct node *nodes;
static size_t node_count;

static struct task task;
static const struct block *last_block;
static uint32_t charged;    /* the node of the block that runs */
static uint64_t chargeable; /* of its instructions; the rest copy or clear */
static const uint64_t *executed;
static uint64_t settled;

/* A task goes to sleep with a store, and wakes with a load of that same address. */
static struct sleeper {
	uint64_t address;
	struct task task;
} sleepers[1 << SLEEPER_BITS];
static bool is_falling_asleep;

static uint64_t opened_at;
static struct sums *window; /* for each of the first window_count nodes */
static size_t window_count;
static uint64_t window_executed;

static uint32_t child_of(uint32_t parent, const struct function *function)
{
	for (uint32_t child = nodes[parent].first_child; child != ROOT;
	     child = nodes[child].sibling)
		if (nodes[child].function == function)
			return child;

	const struct node child = {function, parent, .sibling = nodes[parent].first_child};

	*APPEND(nodes, node_count) = child;
	return nodes[parent].first_child = (uint32_t)node_count - 1;
}

static uint32_t node_for(const struct block *block, uint32_t from)
{
	const enum role role = block->function->role;
	uint32_t nearest = ROOT;
	unsigned recursions = 0;

	if (role == ROLE_PASSAGE)
		return child_of(from, block->function);
	if (role == ROLE_USER || (block->enters && (role == ROLE_INTERRUPT || role == ROLE_FIRST)))
		return child_of(ROOT, block->function);
	for (uint32_t node = from; node != ROOT; node = nodes[node].parent)
		if (nodes[node].function == block->function && recursions++ == 0)
			nearest = node;
	/* Labels that jump to each other would otherwise nest without end. */
	if (recursions > 0 && (!block->enters || nearest == from || recursions >= MOST_RECURSIONS))
		return nearest;
	return child_of(from, block->function);
}

static void settle(void)
{
	nodes[charged].sums.count += least(*executed - settled, chargeable);
	settled = *executed;
}

static void follow(struct block *block)
{
	const enum role role = block->function->role;
	const bool is_call = block->enters && nodes[charged].function != block->function;

	if (last_block->leaves_trap && task.nested > 0)
		task.node = task.interrupted[--task.nested];
	if (role == ROLE_INTERRUPT && is_call && task.nested < MOST_NESTED)
		task.interrupted[task.nested++] = task.node;
	if (block->from != task.node) {
		block->from = task.node;
		block->to = node_for(block, task.node);
	}
	charged = block->to;
	nodes[charged].sums.calls += is_call;
	/* One call of a routine that copies is one instruction, as one rep movs is. */
	nodes[charged].sums.count += is_call && role == ROLE_BULK;
	is_falling_asleep |= is_call && role == ROLE_SWITCH;
	if (role == ROLE_USER)
		task = (struct task){.node = ROOT};
	else if (role != ROLE_PASSAGE)
		task.node = charged;
}

static void run_block(unsigned cpu, void *context)
{
	struct block *const block = context;

	(void)cpu;
	settle();
	if (block->function != last_block->function || last_block->leaves_trap ||
	    block->function->role == ROLE_PASSAGE)
		follow(block);
	chargeable = block->only_repeats && block->repeated == last_block->repeated
			     ? 0
			     : block->own_count;
	last_block = block;
}

static void run_atomic(unsigned cpu, void *context)
{
	(void)cpu, (void)context;
	nodes[charged].sums.events[METRIC_ATOMICS]++;
}

static void clear_line(unsigned cpu, void *context)
{
	(void)cpu, (void)context;
	nodes[charged].sums.events[METRIC_BYTES] += CLEARED_LINE_BYTES;
}

static void access_in_bulk(unsigned cpu, uint32_t access, uint64_t address, void *context)
{
	(void)cpu, (void)address, (void)context;
	if (qemu_plugin_mem_is_store(access))
		nodes[charged].sums.events[METRIC_BYTES] += UINT64_C(1)
							    << qemu_plugin_mem_size_shift(access);
}

static void access_in_switch(unsigned cpu, uint32_t access, uint64_t address, void *context)
{
	struct sleeper *const sleeper =
		&sleepers[address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLEEPER_BITS)];

	(void)cpu, (void)context;
	if (qemu_plugin_mem_is_store(access) && is_falling_asleep) {
		*sleeper = (struct sleeper){address, task};
		is_falling_asleep = false;
		/* The next task may have slept since before the plugin looked. */
		task = (struct task){.node = child_of(ROOT, nodes[charged].function)};
	} else if (!qemu_plugin_mem_is_store(access) && sleeper->address == address) {
		task = sleeper->task;
		sleeper->address = 0;
	}
}

static void begin(void)
{
	static const struct block NO_BLOCK;

	*APPEND(nodes, node_count) = (struct node){0};
	executed = qemu_counter();
	last_block = &NO_BLOCK;
}

static void instrument(const struct translation *translation)
{
	const enum role role = translation->function->role;
	const size_t last = translation->count - 1;
	struct block *const block = allocate(1, sizeof *block);

	if (nodes == NULL)
		begin();
	*block = (struct block){translation->function, .from = NO_NODE,
				.own_count = role == ROLE_STAND_IN ? 0 : translation->bulk_from,
				.enters = translation->enters,
				.leaves_trap =
					translation->operations[last] == OPERATION_LEAVE_TRAP};
	if (translation->operations[last] == OPERATION_REPEATED) {
		block->repeated = qemu_plugin_insn_vaddr(translation->instructions[last]);
		block->only_repeats = last == 0;
	}
	qemu_plugin_register_vcpu_tb_exec_cb(translation->block, run_block, QEMU_NO_REGISTERS,
					     block);
	for (size_t i = 0; i <= last; i++) {
		struct qemu_instruction *const instruction = translation->instructions[i];
		const unsigned operation = translation->operations[i];

		/* One by one, since a fault may end a block anywhere. */
		qemu_count(instruction);
		if (operation == OPERATION_ATOMIC)
			watch_execution(instruction, run_atomic, NULL);
		else if (operation == OPERATION_CLEAR_LINE)
			watch_execution(instruction, clear_line, NULL);
		else if (operation == OPERATION_REPEATED || i >= translation->bulk_from)
			watch_accesses(instruction, access_in_bulk, NULL);
		else if (role == ROLE_SWITCH)
			watch_accesses(instruction, access_in_switch, NULL);
	}
}

static void open_window(unsigned cpu)
{
	(void)cpu;
	settle();
	for (size_t i = 0; i < node_count; i++)
		nodes[i].sums = (struct sums){0};
	opened_at = *executed;
}

static void close_window(unsigned cpu)
{
	(void)cpu;
	settle();
	window_count = node_count;
	window = reallocate(window, window_count * sizeof *window);
	for (size_t i = 0; i < window_count; i++)
		window[i] = nodes[i].sums;
	window_executed = *executed - opened_at;
}

static void write_events(struct writer *out, const struct sums *sums)
{
	for (enum metric event = 0; event < EVENTS; event++)
		if (METRIC_TABLE[event].has_functions)
			writer_whole(out, METRIC_TABLE[event].name, sums->events[event]);
}

static void report(uint64_t loops, const struct symbols *symbols, struct writer *out)
{
	/* First whether a node or one below it ran, and then its number among those. */
	uint32_t *const numbers = allocate(window_count, sizeof *numbers);
	struct sums total = {0};
	uint32_t written = 0;

	(void)loops, (void)symbols;
	for (size_t i = window_count; i-- > 1;)
		if (numbers[i] > 0 || window[i].count > 0 || window[i].events[METRIC_BYTES] > 0)
			numbers[i] = numbers[nodes[i].parent] = 1;
	numbers[ROOT] = 0;
	for (size_t i = 1; i < window_count; i++) {
		if (numbers[i] == 0)
			continue;
		numbers[i] = ++written;
		total.count += window[i].count;
		for (enum metric event = 0; event < EVENTS; event++)
			total.events[event] += window[i].events[event];
		writer_begin(out, "call");
		writer_whole(out, "parent", numbers[nodes[i].parent]);
		writer_whole(out, "count", window[i].count);
		writer_whole(out, "calls", window[i].calls);
		write_events(out, &window[i]);
		writer_text(out, "name", nodes[i].function->name);
		writer_end(out);
	}
	writer_begin(out, "window");
	writer_whole(out, "count", total.count);
	write_events(out, &total);
	writer_whole(out, "executed", window_executed);
	writer_end(out);
	window_count = 0;
	free(numbers);
}

const struct counter INSTRUCTION_COUNTER = {INSTRUCTIONS_UNIT, instrument, open_window,
					    close_window, report};
