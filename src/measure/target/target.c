#include "measure/target/target.h"

#include "base/base.h"
#include "base/text.h"
#include "measure/target/qemu.h"
#include "measure/target/ssh.h"

#include <stdlib.h>
#include <string.h>

static const struct {
	const char *prefix;
	const char *needs;
	enum target_kind kind;
	struct link *(*start)(const struct target *, uint64_t);
} KINDS[] = {
	{"wrap:", "a command", TARGET_WRAP, local_start},
	{"switch:", "a command", TARGET_SWITCH, local_start},
	{"ssh:", "a host", TARGET_SSH, ssh_start},
	{"kernel:", "an image", TARGET_KERNEL, qemu_start},
};

static struct target parse_name(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
		if (!text_starts_with(name, KINDS[i].prefix))
			continue;

		const struct words command = words_split(name + strlen(KINDS[i].prefix));

		if (command.count == 0)
			die("the target '%s' needs %s after the colon", name, KINDS[i].needs);
		return (struct target){.name = name,
				       .kind = KINDS[i].kind,
				       .command = command,
				       .start = KINDS[i].start};
	}
	if (!text_equal(name, "local"))
		die("'%s' is no target (one is local, wrap:COMMAND, switch:COMMAND, ssh:HOST or "
		    "kernel:IMAGE)",
		    name);
	return (struct target){.name = name, .start = local_start};
}

struct target target_parse(const char *name, const char *programs, const char *own_programs)
{
	struct target target = parse_name(name);

	if (target.kind == TARGET_SSH &&
	    (target.command.count > 1 || !ssh_is_host(target.command.list[0])))
		die("the target '%s' must name one host, such as ssh:user@host (ports and other "
		    "options belong in ~/.ssh/config)",
		    name);
	target.programs_are_there = target.kind == TARGET_SSH && own_programs != NULL;
	if (own_programs != NULL)
		programs = own_programs;
	/* A wrapper may change the folder. A path that is absolute already may be one in a chroot.
	 */
	if (programs[0] != '/' && !target.programs_are_there)
		target.programs = realpath(programs, NULL);
	if (target.programs == NULL)
		target.programs = text_copy(programs);
	return target;
}

void target_free(struct target *target)
{
	words_free(&target->command);
	free(target->programs);
}
