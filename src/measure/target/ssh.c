/* The target ssh:. See docs/reference.md. */
#include "measure/target/target.h"

#include "base/base.h"
#include "measure/target/payload.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool ssh_is_host(const char *name)
{
	/* ssh itself pastes the name into a ProxyCommand, which a shell reads. */
	for (const char *letter = name; *letter != '\0'; letter++)
		if (!isalnum((unsigned char)*letter) && strchr("._-@:%/+", *letter) == NULL)
			return false;
	return *name != '\0' && *name != '-' && strstr(name, "@-") == NULL &&
	       strstr(name, "/-") == NULL;
}

static bool check(const struct target *target, struct error *error)
{
	return (target->operands.count == 1 && ssh_is_host(target->operands.list[0])) ||
	       FAIL(error,
		    "the target '%s' must name one host, such as ssh:user@host (ports and other "
		    "options belong in ~/.ssh/config)",
		    target->name);
}

struct words ssh_command(const char *host, const char *const *options)
{
	struct words words = {0};

	words_add(&words, "ssh");
	words_add(&words, "-T");
	for (; *options != NULL; options++)
		words_take(&words, text_format("-o%s", *options));
	words_add(&words, "--");
	words_add(&words, host);
	/* The login shell may be any kind, so all that it gets is one plain word. */
	words_add(&words, "sh");
	return words;
}

struct link *start_agent_over_ssh(const struct target *target, const char *const *options,
				  struct error *error)
{
	struct words words = ssh_command(target->operands.list[0], options);
	const struct words no_arguments = {0};
	const struct bytes script =
		target->programs_are_there
			? remote_script_in_place(target->programs, "kindex-agent")
			: remote_script(target->programs, target->settings, "kindex-agent",
					&no_arguments, error);
	struct link *const link =
		error_is_set(error)
			? NULL
			: link_start((struct child_plan){.words = (const char *const *)words.list});

	words_free(&words);
	if (link != NULL && link->failure == NULL) {
		link->preamble = script;
		return link;
	}
	if (link != NULL) {
		error_set(error, "%s (install openssh-client)", link->failure);
		link_close(link);
	}
	free(script.data);
	return NULL;
}

static struct link *start(const struct target *target, uint64_t patience_ns, struct error *error)
{
	(void)patience_ns;
	return start_agent_over_ssh(target, (const char *const[]){NULL}, error);
}

const struct target_kind SSH_TARGET = {
	.prefix = "ssh:",
	.operand = "HOST",
	.needs = "a host",
	.help = "another machine",
	.is_far = true,
	.has_own_files = true,
	.check = check,
	.start = start,
};
