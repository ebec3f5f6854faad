/* Finds the longest stretch of a slice in which a CPU has interrupts off. */
#include "plugin/counter.h"

struct stretch {
	uint64_t instructions; /* of the longest; while it lasts, the CPU's as it began */
	uint32_t node;
	bool is_masked;
};

static struct stretch current[MOST_COUNTED_CPUS];
static struct stretch longest;

void masking_begin(unsigned cpu, uint64_t ran, uint32_t node)
{
	if (!current[cpu].is_masked)
		current[cpu] = (struct stretch){ran, node, true};
}

void masking_end(unsigned cpu, uint64_t ran)
{
	const struct stretch *const stretch = &current[cpu];

	if (stretch->is_masked && phase == PHASE_OPEN &&
	    ran > stretch->instructions + longest.instructions)
		longest = (struct stretch){ran - stretch->instructions, .node = stretch->node};
	current[cpu].is_masked = false;
}

void masking_report(struct writer *out)
{
	if (longest.instructions == 0)
		return;
	writer_whole(out, "irqs_off", longest.instructions);
	writer_text(out, "irqs_off_in", nodes[tree_owner(longest.node)].function->name);
}

void masking_forget(void)
{
	longest = (struct stretch){0};
}
