#include "measure/target/target.h"

#include "base/io.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

const struct target_kind *const TARGET_KINDS[] = {
#define TARGET(name) &(name),
#include "measure/target/targets.def"
	NULL,
};

char *target_form(const struct target_kind *kind)
{
	return text_format("%s%s", kind->prefix, kind->operand != NULL ? kind->operand : "");
}

static char *target_forms(void)
{
	char *forms = NULL;

	for (size_t i = 0; TARGET_KINDS[i] != NULL; i++) {
		char *const form = target_form(TARGET_KINDS[i]);

		list_onto(&forms, form, TARGET_KINDS[i + 1] == NULL);
		free(form);
	}
	return forms;
}

static const struct target_kind *kind_of(const char *name)
{
	for (size_t i = 0; TARGET_KINDS[i] != NULL; i++)
		if ((TARGET_KINDS[i]->operand != NULL ? text_starts_with
						      : text_equal)(name, TARGET_KINDS[i]->prefix))
			return TARGET_KINDS[i];
	return NULL;
}

static bool parse_name(struct target *target, struct error *error)
{
	const struct target_kind *const kind = target->kind = kind_of(target->name);

	if (kind == NULL) {
		char *const forms = target_forms();

		error_set(error, "'%s' is no target (one is %s)", target->name, forms);
		free(forms);
		return false;
	}
	target->operands = words_split(target->name + strlen(kind->prefix), error);
	if (kind->operand != NULL && target->operands.count == 0)
		error_set(error, "the target '%s' needs %s after the colon", target->name,
			  kind->needs);
	return !error_is_set(error) && (kind->check == NULL || kind->check(target, error));
}

struct target target_parse(const char *name, const char *programs, const char *own_programs,
			   struct error *error)
{
	struct target target = {.name = name, .symbols = allocate(1, sizeof *target.symbols)};

	target.symbols->file = -1;
	if (!parse_name(&target, error))
		return target;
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
	words_free(&target->modules);
	free(target->programs);
	close_once(&target->symbols->file);
	free(target->symbols);
}
