#include "measure/target/target.h"

#include "base/base.h"

#include <stdlib.h>

struct link *local_start(const struct target *target, uint64_t patience_ns)
{
	char *const agent = text_format("%s/kindex-agent", target->programs);
	struct words words = {0};

	(void)patience_ns;
	for (size_t i = 0; target->kind == TARGET_WRAP && i < target->command.count; i++)
		words_add(&words, target->command.list[i]);
	words_add(&words, agent);

	struct link *const link =
		link_start((struct child_plan){.words = (const char *const *)words.list});

	words_free(&words);
	free(agent);
	return link;
}
