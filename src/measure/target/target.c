#include "measure/target/target.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const struct target_kind *const KINDS[] = {
#define TARGET(name) &(name),
#include "measure/target/targets.def"
};

char *target_forms(void)
{
	char *forms = NULL;

	for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
		char *const form = text_format("%s%s", KINDS[i]->prefix,
					       KINDS[i]->operand != NULL ? KINDS[i]->operand : "");

		list_onto(&forms, form, i + 1 == COUNT_OF(KINDS));
		free(form);
	}
	return forms;
}

static const struct target_kind *kind_of(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(KINDS); i++)
		if ((KINDS[i]->operand != NULL ? text_starts_with : text_equal)(name,
										KINDS[i]->prefix))
			return KINDS[i];
	return NULL;
}

struct target target_parse(const char *name, const char *programs, const char *own_programs)
{
	struct target target = {.name = name, .kind = kind_of(name)};
	struct error error = {0};

	if (target.kind == NULL)
		die("'%s' is no target (one is %s)", name, target_forms());
	target.operands = words_split(name + strlen(target.kind->prefix));
	if (target.kind->operand != NULL && target.operands.count == 0)
		die("the target '%s' needs %s after the colon", name, target.kind->needs);
	if (target.kind->check != NULL && !target.kind->check(&target, &error))
		die_on(&error);
	target.programs_are_there = target.kind->has_own_files && own_programs != NULL;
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
	words_free(&target->operands);
	free(target->programs);
}
