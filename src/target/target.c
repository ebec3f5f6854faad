#include "target/target.h"

#include "base/base.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

struct target target_parse(const char *name, const char *programs)
{
	struct target target = {.name = name};

	if (text_starts_with(name, "wrap:"))
		target.kind = TARGET_WRAP;
	else if (text_starts_with(name, "switch:"))
		target.kind = TARGET_SWITCH;
	else if (!text_equal(name, "local"))
		die("'%s' is no target (one is local, wrap:COMMAND or switch:COMMAND)", name);
	if (target.kind != TARGET_LOCAL) {
		target.command = words_split(strchr(name, ':') + 1);
		if (target.command.count == 0)
			die("the target '%s' needs a command after the colon", name);
	}
	/* A wrapper may change the folder. A path that is absolute already may be one in a chroot.
	 */
	target.programs = programs[0] == '/' ? NULL : realpath(programs, NULL);
	if (target.programs == NULL)
		target.programs = text_copy(programs);
	return target;
}

void target_free(struct target *target)
{
	words_free(&target->command);
	free(target->programs);
}

struct link *target_connect(const struct target *target, uint64_t patience_ns)
{
	char *const agent = text_format("%s/kindex-agent", target->programs);
	struct words words = {0};

	for (size_t i = 0; target->kind == TARGET_WRAP && i < target->command.count; i++)
		words_add(&words, target->command.list[i]);
	words_add(&words, agent);

	struct link *const link = link_open((const char *const *)words.list, patience_ns);

	words_free(&words);
	free(agent);
	return link;
}
