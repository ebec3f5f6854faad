#include "target/target.h"

#include "base/base.h"

#include <stdlib.h>

struct link *target_connect(const struct target *target, uint64_t patience_ns)
{
	char *const agent = text_format("%s/kindex-agent", target->programs);
	const char *const words[] = {agent, NULL};
	struct link *const link = link_open(words, patience_ns);

	free(agent);
	return link;
}
