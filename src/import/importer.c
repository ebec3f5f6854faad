#include "import/importer.h"

#include "base/files.h"
#include "base/text.h"
#include "judge/index/stage.h"
#include "model/derivations.h"
#include "model/known_tests.h"
#include "render/words.h"

#include <stdlib.h>
#include <unistd.h>

static void add_test(char **list, const char *name, const struct known_test *like,
		     const char *label)
{
	char *const whole = full_label(name, label);
	char *const line = text_format("%s\t%s\t%s\t%s", name, like->suite, like->unit, whole);

	join_onto(list, "\n", line);
	free(line);
	free(whole);
}

/* For our_labels.awk. A derived test has the unit of its first input. */
static char *our_tests_variable(void)
{
	char *list = NULL;

	for (const struct known_test *test = KNOWN_TESTS; test < KNOWN_TESTS + KNOWN_TEST_COUNT;
	     test++) {
		add_test(&list, test->name, test, test->label);
		for (size_t i = 0; i < DERIVATION_COUNT; i++)
			if (is_of_program(test->name, DERIVATIONS[i].inputs[0]))
				add_test(&list, DERIVATIONS[i].name, test, DERIVATIONS[i].label);
	}

	char *const variable = text_format("KINDEX_TESTS=%s", list);

	free(list);
	return variable;
}

struct importer *importer_start(const struct transcript *text, const char *path)
{
	static const char *const SCRIPTS[] = {
		"import/mail.awk",  "import/labels.awk", "import/our_labels.awk",
		"import/dates.awk", "import/header.awk", "import/report.awk",
		"import/write.awk", "import/parse.awk",  NULL};
	struct importer *const importer = allocate(1, sizeof *importer);

	char *const tests = our_tests_variable();

	importer->path = path;
	importer->records.descriptor =
		stage_awk(environment_text("KINDEX_ROOT"), SCRIPTS, tests, transcript_file(text));
	free(tests);
	return importer;
}

/* With what awk cannot know. */
static void pass_on(const struct record *record, const char *path, struct writer *file)
{
	writer_begin(file, record->type);
	if (record_is(record, "end"))
		writer_whole(file, "records", file->records);
	writer_fields(file, record);
	if (record_is(record, "origin"))
		writer_text(file, "text", path_last_part(path));
	writer_end(file);
}

bool importer_next(struct importer *importer, struct writer *file)
{
	struct line line;
	struct record record;
	bool in_head = true;

	file->records = 0;
	while (lines_next(&importer->records, &line) && record_parse(line.text, &record) == NULL) {
		if (record_is(&record, "imported")) {
			const char *const reason = record_find(&record, "text");

			importer->reason =
				text_copy(reason != NULL ? reason
							 : "it has no result line and no table "
							   "headed BASELINE RESULT INDEX");
			return false;
		}
		if (in_head && record_is(&record, "section") && importer->baseline != NULL)
			baseline_write_records(importer->baseline, file);
		in_head &= !record_is(&record, "section");
		pass_on(&record, importer->path, file);
		if (record_is(&record, "end")) {
			importer->count++;
			return true;
		}
	}
	die("%s: awk did not finish the import (check that it works, and that UB_TMPDIR has room)",
	    importer->path);
}

void importer_free(struct importer *importer)
{
	close(importer->records.descriptor);
	free(importer->reason);
	free(importer);
}

void import_complain(const struct run *run)
{
	struct words warnings = notes_words(&run->origin->warnings);

	for (size_t i = 0; i < warnings.count; i++)
		complain("warning: %s: %s", run->origin->file, warnings.list[i]);
	words_free(&warnings);
}
