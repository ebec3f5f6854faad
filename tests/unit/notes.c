/* Notes as values, and the words that they get. */
#include "base/text.h"
#include "render/words.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_reads(struct note added, const char *sentence)
{
	struct notes notes = {0};

	note(&notes, added);

	struct words words = notes_words(&notes);

	assert_string_equal(words.list[0], sentence);
	words_free(&words);
	notes_free(&notes);
}

TEST(every_kind_has_a_sentence_whose_fields_exist)
{
	static const char FIELDS[] =
		"{subject}{Subject}{detail}{option}{cause}{side}{side }{copies}{line}"
		"{tests}{some tests}{arguments}{percentages}"
		"{0}{1}{0:.0}{1:.0}{0:.1}{1:.1}{0:.*}";

	for (int kind = NOTE_NONE + 1; kind < NOTE_KINDS; kind++) {
		assert_non_null(NOTE_TABLE[kind].sentence);
		for (const char *brace = strchr(NOTE_TABLE[kind].sentence, '{'); brace != NULL;
		     brace = strchr(brace + 1, '{')) {
			char *const field =
				text_format("%.*s", (int)strcspn(brace, "}") + 1, brace);

			if (strstr(FIELDS, field) == NULL || !text_ends_with(field, "}"))
				fail_msg("no field %s in: %s", field, NOTE_TABLE[kind].sentence);
			free(field);
		}
	}
}

TEST(braces_in_a_users_text_stay_text)
{
	assert_reads((struct note){NOTE_FAILED, .subject = "{detail}", .detail = "{0} %s {"},
		     "FAILED: {detail}: {0} %s {");
}

TEST(a_long_list_of_tests_is_counted)
{
	struct note listing = {.kind = NOTE_UNINDEXED};

	for (int i = 0; i < 10; i++)
		note_list_test(&listing, "pipe", NAN);
	assert_reads(listing, "Listed but not indexed: 10 tests.");
}

TEST(notes_that_read_alike_are_said_once)
{
	struct notes notes = {0};

	note(&notes, (struct note){NOTE_SUITE_SCORE, .figures = {1.01}});
	note(&notes, (struct note){NOTE_SUITE_SCORE, .figures = {1.01}});
	note(&notes, (struct note){NOTE_SUITE_SCORE, .figures = {1.02}});
	note(&notes, (struct note){NOTE_SUITE_SCORE, .figures = {1.2}});

	struct words words = notes_words(&notes);

	assert_int_equal(notes.count, 3);
	assert_int_equal(words.count, 2);
	words_free(&words);
	notes_free(&notes);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_kind_has_a_sentence_whose_fields_exist),
		cmocka_unit_test(braces_in_a_users_text_stay_text),
		cmocka_unit_test(a_long_list_of_tests_is_counted),
		cmocka_unit_test(notes_that_read_alike_are_said_once),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
