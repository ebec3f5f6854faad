/* The targets local and wrap:, on this machine as it is. */
#include "measure/target/target.h"

#include "base/keeper.h"

struct link *start_agent_under(const struct words *wrapper, const struct target *target)
{
	struct words words = {0};

	for (size_t i = 0; i < wrapper->count; i++)
		words_add(&words, wrapper->list[i]);
	words_take(&words, text_format("%s/kindex-agent", target->programs));

	struct child_plan plan = {.words = (const char *const *)words.list};

	/* Our own tests end with the agent, however that ends. */
	if (wrapper->count > 0 || (target->settings != NULL && target->settings->command != NULL))
		give_keeper(&plan, LEFTOVERS_END);

	struct link *const link = link_start(plan);

	words_free(&words);
	return link;
}

struct link *start_agent_here(const struct target *target, uint64_t patience_ns,
			      struct error *error)
{
	(void)patience_ns;
	(void)error;
	return start_agent_under(&(struct words){0}, target);
}

static struct link *start_wrapped(const struct target *target, uint64_t patience_ns,
				  struct error *error)
{
	(void)patience_ns;
	(void)error;
	return start_agent_under(&target->operands, target);
}

const struct target_kind LOCAL_TARGET = {
	.prefix = "local",
	.help = "this machine",
	.start = start_agent_here,
};

const struct target_kind WRAP_TARGET = {
	.prefix = "wrap:",
	.operand = "COMMAND",
	.needs = "a command",
	.help = "this machine, under a command such as taskset",
	.start = start_wrapped,
};
