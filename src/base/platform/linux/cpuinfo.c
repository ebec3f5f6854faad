/* Each architecture names its CPU in a way of its own. */
#include "base/platform/linux/linux.h"

#include "base/base.h"
#include "base/text.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

enum { CPUINFO_LINE_BYTES = 8192 };

/* In the order in which arm and RISC-V print them for each core. */
static const struct core_key {
	const char *key;
	const char *lead;
	bool is_last;
} CORE_KEYS[] = {
	{"CPU implementer", "", false},       {"CPU variant", " variant ", false},
	{"CPU part", " part ", false},        {"CPU revision", " revision ", true},
	{"mvendorid", "vendor ", false},      {"marchid", " architecture ", false},
	{"mimpid", " implementation ", true},
};

static char *name_of(const char *path)
{
	static const char *const KEYS[] = {"model name", "Model Name", "cpu model", "uarch", "cpu"};
	char *name = NULL;

	for (size_t i = 0; name == NULL && i < COUNT_OF(KEYS); i++)
		name = procfs_value(path, KEYS[i]);
	if (name != NULL)
		return name;

	char *const maker = procfs_value(path, "CPU implementer");
	char *const part = procfs_value(path, "CPU part");

	name = maker != NULL && part != NULL ? text_format("implementer %s part %s", maker, part)
					     : procfs_value(path, "vendor_id");
	free(maker);
	free(part);
	return name;
}

static void take_line(struct words *kinds, char **core, char *line)
{
	static const char S390_MACHINE[] = "machine = ";
	char *const colon = strchr(line, ':');
	char *const machine = strstr(line, S390_MACHINE);

	if (machine != NULL && text_starts_with(line, "processor "))
		words_take_once(kinds, text_format("machine %s",
						   text_trim(machine + strlen(S390_MACHINE))));
	if (colon == NULL || machine != NULL)
		return;
	*colon = '\0';
	for (const struct core_key *key = CORE_KEYS; key < CORE_KEYS + COUNT_OF(CORE_KEYS); key++) {
		if (!text_equal(text_trim(line), key->key))
			continue;
		join_onto(core, "", key->lead);
		join_onto(core, "", text_trim(colon + 1));
		if (key->is_last) {
			words_take_once(kinds, *core);
			*core = NULL;
		}
	}
}

static char *kinds_of_core(const char *path)
{
	FILE *const file = fopen(path, "re");
	struct words kinds = {0};
	char line[CPUINFO_LINE_BYTES];
	char *core = NULL;
	char *list = NULL;

	if (file == NULL)
		return NULL;
	while (fgets(line, sizeof line, file) != NULL)
		take_line(&kinds, &core, line);
	fclose(file);
	for (size_t i = 0; i < kinds.count; i++)
		join_onto(&list, ", ", kinds.list[i]);
	words_free(&kinds);
	free(core);
	return list;
}

char *cpuinfo_model(const char *path)
{
	char *const name = name_of(path);
	char *const kinds = kinds_of_core(path);

	if (kinds == NULL)
		return name;

	char *const model = text_format("%s [%s]", name != NULL ? name : "RISC-V", kinds);

	free(name);
	free(kinds);
	return model;
}
