/* It needs no stack: a block that holds a function's first instruction was called, and any other
 * one was returned to. */
#include "plugin/counter.h"

#include "base/base.h"
#include "base/number.h"
#include "base/table.h"

enum { NO_NODE = INT32_MAX, MOST_NESTED = 3, MOST_RECURSIONS = 3, CLEARED_LINE_BYTES = 64 };

struct position {
	uint32_t node;
	uint32_t frame;
	uint64_t site; /* the instruction by which it last left a function */
};

struct task {
	struct position at;
	uint32_t nested;
	struct position interrupted[MOST_NESTED];
};

/* An instruction whose accesses are watched. */
struct watched {
	uint64_t address;
	enum access_kind kind;
};

struct block {
	const struct function *function;
	uint64_t repeated; /* the address of the rep instruction that ends it, or 0 */
	uint32_t from;     /* where it was last reached from, and the node that this gave */
	uint32_t to;
	uint64_t first; /* the addresses of its first and last instructions */
	uint64_t last;
	uint64_t length;
	uint64_t own_count; /* its first instructions, which count as such */
	bool enters;
	bool only_repeats;
	bool leaves_trap;
	bool halts;
	bool is_passage;
	struct block_runs *runs; /* NULL unless sites are followed */
	struct watched watched[];
};

static struct cpu {
	const struct block *block; /* that it runs, with its node and that one's tally */
	uint32_t node;
	uint32_t tally;
	uint32_t frame;
	uint64_t chargeable; /* of the block's instructions; the rest copy or clear */
	uint64_t ran;
	uint64_t work; /* for the loops */
	uint64_t halted_at;
	struct task task;
	bool is_falling_asleep;
	bool is_waiting;
	bool is_for_loops;
	bool is_counted; /* now, for the loops or as their deferred work */
	bool jumped_by_pointer;
} cpus[MOST_COUNTED_CPUS], *running = cpus;

static bool sees_masking; /* this kind of CPU has shown an instruction for it */
static bool follows_lines;
static bool charges_frames;
/* One CPU's instructions are counted one by one, since a fault may end a block anywhere. With
 * several CPUs, a block that has begun counts whole. */
static const uint64_t *executed;
static uint64_t begun;
static uint64_t settled;
static uint32_t ipi_sender = BACKGROUND_ROOT;

/* A task goes to sleep with a store, and wakes with a load of that same address. */
static struct table sleeping;
static struct task *sleepers; /* one that has woken has the node ROOT */
static size_t sleeper_count;

static uint64_t opened_at;
static struct window_time window;

static uint32_t node_for(const struct block *block, uint32_t from, bool by_pointer)
{
	const enum role role = block->function->role;
	uint32_t nearest = ROOT;
	unsigned recursions = 0;

	if (role == ROLE_PASSAGE)
		return tree_child(from, block->function, false);
	if (role == ROLE_USER || (block->enters && block->function->event != METRIC_IPIS &&
				  (role == ROLE_INTERRUPT ||
				   (role == ROLE_FIRST && nodes[from].function->role != role))))
		return tree_child(ROOT, block->function, false);
	for (uint32_t node = from; node != ROOT; node = nodes[node].parent)
		if (nodes[node].function == block->function && recursions++ == 0)
			nearest = node;
	/* Labels that jump to each other would otherwise nest without end. */
	if (recursions > 0 && (!block->enters || nearest == from || recursions >= MOST_RECURSIONS))
		return nearest;
	return tree_child(from, block->function, by_pointer);
}

static inline void settle(void)
{
	const uint64_t ran = least(*executed - settled, running->chargeable);

	tallies[running->tally].counts[METRIC_INSTRUCTIONS] += ran;
	running->ran += ran;
	running->work += running->is_for_loops ? ran : 0;
	if (charges_frames && running->is_counted)
		frames[running->frame].count += ran;
	settled = *executed;
}

static void charge(struct cpu *cpu)
{
	cpu->is_for_loops = nodes[cpu->node].party == PARTY_LOOPS;
	cpu->tally = cpu->is_waiting && nodes[cpu->node].function->role == ROLE_USER
			     ? 0
			     : tree_tally(cpu->node);
	cpu->is_counted = cpu->tally != 0 && nodes[cpu->node].party != PARTY_BACKGROUND;
}

static void count_event(struct cpu *cpu, enum metric event)
{
	tallies[cpu->tally].counts[event]++;
	cpu->jumped_by_pointer |= event == METRIC_INDIRECT_CALLS;
}

static void count_call(struct cpu *cpu, const struct function *function)
{
	tallies[cpu->tally].calls++;
	if (function->event != NO_METRIC)
		count_event(cpu, function->event);
	/* One call of a routine that copies is one instruction, as one rep movs is. */
	if (function->role == ROLE_BULK)
		count_event(cpu, METRIC_INSTRUCTIONS);
	if (function->role == ROLE_IPI_SENDER)
		ipi_sender = cpu->node;
	if (function->role == ROLE_IPI_SENDER && nodes[cpu->node].is_in_wakeup)
		count_event(cpu, METRIC_REMOTE_WAKEUPS);
	cpu->is_falling_asleep |= function->role == ROLE_SWITCH;
}

static void count_idle(const struct cpu *cpu)
{
	if (phase == PHASE_OPEN && cpu->block->halts)
		window.idle += settled - least(greatest(cpu->halted_at, opened_at), settled);
}

static void follow(struct cpu *cpu, struct block *block)
{
	const enum role role = block->function->role;
	const bool is_call = block->enters && nodes[cpu->node].function != block->function;
	const bool was_in_user = nodes[cpu->node].function->role == ROLE_USER;
	struct task *const task = &cpu->task;

	count_idle(cpu);
	if (!cpu->block->is_passage)
		task->at.site = cpu->block->last;
	if (cpu->block->leaves_trap && task->nested > 0)
		task->at = task->interrupted[--task->nested];
	if (role == ROLE_INTERRUPT && is_call && task->nested < MOST_NESTED)
		task->interrupted[task->nested++] = task->at;

	const uint32_t from =
		is_call && block->function->event == METRIC_IPIS ? ipi_sender : task->at.node;

	if (block->from != from) {
		block->from = from;
		block->to = node_for(block, from, cpu->jumped_by_pointer);
	}
	cpu->node = block->to;
	if (follows_sites)
		cpu->frame = sites_frame(task->at.frame, cpu->node, task->at.site);
	charge(cpu);
	if (role == ROLE_USER)
		*task = (struct task){.at.node = ROOT};
	else if (role != ROLE_PASSAGE)
		task->at = (struct position){cpu->node, .frame = cpu->frame};
	if (is_call)
		count_call(cpu, block->function);
	/* The CPU itself masks them as it enters the kernel, and restores them as it leaves. */
	if (role == ROLE_USER || cpu->block->leaves_trap)
		masking_end((unsigned)(cpu - cpus), cpu->ran);
	if (sees_masking && role != ROLE_USER && is_call && (role == ROLE_INTERRUPT || was_in_user))
		masking_begin((unsigned)(cpu - cpus), cpu->ran, cpu->node);
}

static void run_block(unsigned told, void *context)
{
	struct block *const block = context;
	struct cpu *const cpu = &cpus[qemu_cpu(told)];
	const struct block *const last = cpu->block;

	/* QEMU lists an instruction that crosses a page at the end of one block, and runs it in the
	 * next. */
	begun -= block->first == last->last && last->length > 1 && last->repeated == 0 &&
		 begun > settled && cpu == running;
	settle();
	begun += block->length;
	running = cpu;
	if (block->function != last->function || last->leaves_trap || last->halts ||
	    block->is_passage)
		follow(cpu, block);
	cpu->jumped_by_pointer &= block->is_passage;
	cpu->chargeable =
		block->only_repeats && block->repeated == last->repeated ? 0 : block->own_count;
	if (block->runs != NULL)
		block->runs->has_run = true;
	if (block->runs != NULL && cpu->is_counted &&
	    (cpu->chargeable > 0 || block->own_count == 0))
		block->runs->by_party[nodes[cpu->node].party]++;
	cpu->halted_at = settled;
	cpu->block = block;
}

static void run_event(unsigned told, void *row)
{
	(void)told;
	count_event(running, (enum metric)((const struct metric_row *)row - METRIC_TABLE));
}

static void run_masking(unsigned told, void *masks)
{
	const uint64_t ran = running->ran + least(*executed - settled, running->chargeable);

	(void)told;
	if (masks != NULL)
		masking_begin((unsigned)(running - cpus), ran, running->node);
	else
		masking_end((unsigned)(running - cpus), ran);
}

static void clear_line(unsigned told, void *context)
{
	(void)told, (void)context;
	tallies[running->tally].counts[METRIC_BYTES] += CLEARED_LINE_BYTES;
}

static void count_bytes(unsigned told, uint32_t info, uint64_t address, void *context)
{
	(void)told, (void)address, (void)context;
	if (qemu_plugin_mem_is_store(info))
		tallies[running->tally].counts[METRIC_BYTES] += UINT64_C(1)
								<< qemu_plugin_mem_size_shift(info);
}

static void access_in_switch(unsigned told, uint32_t info, uint64_t address, void *context)
{
	const bool falls_asleep = qemu_plugin_mem_is_store(info) && running->is_falling_asleep;
	const size_t place = falls_asleep ? table_position(&sleeping, address, 0)
					  : table_find(&sleeping, address, 0);

	(void)told, (void)context;
	if (falls_asleep) {
		*(place < sleeper_count ? &sleepers[place] : APPEND(sleepers, sleeper_count)) =
			running->task;
		running->is_falling_asleep = false;
		/* The next task may have slept since before the plugin looked, and then is no
		 * test's. */
		running->task = (struct task){.at.node = BACKGROUND_ROOT};
	} else if (!qemu_plugin_mem_is_store(info) && place < sleeper_count &&
		   sleepers[place].at.node != ROOT) {
		running->task = sleepers[place];
		sleepers[place].at.node = ROOT;
	}
}

/* A user's address means other memory in each process, and sharing it is the user's own doing. */
static void note_access(unsigned told, uint32_t info, uint64_t address, void *context)
{
	const struct watched *const instruction = context;

	if (instruction->kind == ACCESS_IN_BULK)
		count_bytes(told, info, address, NULL);
	if (follows_lines && is_in_kernel(address) && running->is_for_loops &&
	    running->block->function->role != ROLE_USER)
		accesses_note(&(struct access){(unsigned)(running - cpus),
					       running->node,
					       running->work,
					       info,
					       address,
					       {follows_sites ? instruction->address : 0,
						running->frame}},
			      instruction->kind);
}

static void begin(void)
{
	static const struct block NO_BLOCK;

	tree_begin();
	sites_begin();
	executed = qemu_cpus() > 1 ? &begun : qemu_counter();
	for (size_t i = 0; i < MOST_COUNTED_CPUS; i++)
		cpus[i] = (struct cpu){&NO_BLOCK, BACKGROUND_ROOT, .task.at.node = BACKGROUND_ROOT};
}

/* With several CPUs all accesses are watched, whatever is counted now. To translate anew for that
 * would crash QEMU 7.2. */
static void watch_memory(const struct translation *translation, size_t position,
			 struct watched *watched)
{
	struct qemu_instruction *const instruction = translation->instructions[position];
	const unsigned operation = translation->operations[position];
	const enum role role = translation->function->role;
	const enum access_kind kind =
		operation == OPERATION_REPEATED || position >= translation->bulk_from
			? ACCESS_IN_BULK
		: operation != OPERATION_EVENT + METRIC_ATOMICS ? ACCESS_PLAIN
		: role == ROLE_LOCKING                          ? ACCESS_LOCKING
								: ACCESS_ATOMIC;

	*watched = (struct watched){qemu_plugin_insn_vaddr(instruction), kind};
	if (role == ROLE_SWITCH)
		watch_accesses(instruction, access_in_switch, NULL);
	else if (qemu_cpus() > 1 && role != ROLE_USER && operation != OPERATION_ON_STACK)
		watch_accesses(instruction, note_access, watched);
	else if (kind == ACCESS_IN_BULK)
		watch_accesses(instruction, count_bytes, NULL);
}

/* NO_METRIC if it is none, or its function counts as that already. */
static enum metric event_of(unsigned operation, const struct function *function)
{
	const enum metric event = operation >= OPERATION_EVENT && operation < OPERATION_MARK
					  ? operation - OPERATION_EVENT
					  : NO_METRIC;

	/* No mitigation slows those of user space. */
	return event == function->event ||
			       (event == METRIC_INDIRECT_CALLS && function->role == ROLE_USER)
		       ? NO_METRIC
		       : event;
}

void cpus_instrument(const struct translation *translation)
{
	const enum role role = translation->function->role;
	const size_t last = translation->count - 1;
	struct block *const block =
		allocate(1, sizeof *block + translation->count * sizeof(struct watched));

	if (nodes == NULL)
		begin();
	*block =
		(struct block){translation->function,
			       .from = NO_NODE,
			       .length = translation->count,
			       .first = qemu_plugin_insn_vaddr(translation->instructions[0]),
			       .last = qemu_plugin_insn_vaddr(translation->instructions[last]),
			       .own_count = role == ROLE_STAND_IN ? 0 : translation->bulk_from,
			       .enters = translation->enters,
			       .is_passage = role == ROLE_PASSAGE,
			       .leaves_trap = translation->operations[last] == OPERATION_LEAVE_TRAP,
			       .halts = translation->operations[last] == OPERATION_HALT};
	if (translation->operations[last] == OPERATION_REPEATED) {
		block->repeated = block->last;
		block->only_repeats = last == 0;
	}
	if (follows_sites && role != ROLE_USER)
		block->runs = sites_add_block(translation, block->own_count);
	qemu_plugin_register_vcpu_tb_exec_cb(translation->block, run_block, QEMU_NO_REGISTERS,
					     block);
	for (size_t i = 0; i <= last; i++) {
		struct qemu_instruction *const instruction = translation->instructions[i];
		const enum metric event =
			event_of(translation->operations[i], translation->function);
		const bool masks = translation->operations[i] == OPERATION_MASK;

		if (qemu_cpus() == 1)
			qemu_count(instruction);
		if (event != NO_METRIC)
			watch_execution(instruction, run_event, (void *)&METRIC_TABLE[event]);
		else if (translation->operations[i] == OPERATION_CLEAR_LINE)
			watch_execution(instruction, clear_line, NULL);
		else if (masks || translation->operations[i] == OPERATION_UNMASK)
			watch_execution(instruction, run_masking, masks ? block : NULL);
		sees_masking |= masks;
		watch_memory(translation, i, &block->watched[i]);
	}
}

void cpus_enter(enum phase next, enum metric unit)
{
	follows_lines = next != PHASE_REST && unit == METRIC_TRANSFERS;
	settle();
	charges_frames = follows_sites && unit == METRIC_INSTRUCTIONS;
	for (size_t i = 0; i < MOST_COUNTED_CPUS; i++)
		count_idle(&cpus[i]);
	window.executed += phase == PHASE_OPEN ? settled - opened_at : 0;
	opened_at = settled;
	phase = next;
	for (size_t i = 0; i < MOST_COUNTED_CPUS; i++)
		charge(&cpus[i]);
}

void cpus_set_waiting(unsigned cpu, bool is_waiting)
{
	settle();
	cpus[cpu].is_waiting = is_waiting;
	charge(&cpus[cpu]);
}

struct window_time cpus_take_time(void)
{
	const struct window_time taken = window;

	window = (struct window_time){0};
	return taken;
}
