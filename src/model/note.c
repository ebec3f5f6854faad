#include "model/note.h"

#include "base/base.h"
#include "base/text.h"

#include <stdlib.h>

const struct note_row NOTE_TABLE[NOTE_KINDS] = {
#define NOTE(name, defect, sentence) [NOTE_##name] = {#name, DEFECT_##defect, sentence},
#include "model/notes.def"
#undef NOTE
};

static bool are_equal(const struct note *left, const struct note *right)
{
	for (size_t i = 0; i < left->test_count && i < right->test_count; i++)
		if (!text_equal(left->tests[i].name, right->tests[i].name))
			return false;
	return left->kind == right->kind && text_equal(left->subject, right->subject) &&
	       text_equal(left->detail, right->detail) && text_equal(left->side, right->side) &&
	       text_equal(left->option, right->option) && left->copies == right->copies &&
	       left->line == right->line && left->figures[0] == right->figures[0] &&
	       left->figures[1] == right->figures[1] && left->test_count == right->test_count &&
	       left->cause == right->cause;
}

void note(struct notes *notes, struct note added)
{
	for (size_t i = 0; i < notes->count; i++) {
		if (are_equal(&notes->items[i], &added)) {
			free(added.tests);
			return;
		}
	}
	*APPEND(notes->items, notes->count) = added;
}

void note_list_test(struct note *note, const char *name, double figure)
{
	*APPEND(note->tests, note->test_count) = (struct listed_test){name, .figure = figure};
}

bool notes_have_kind(const struct notes *notes, enum note_kind kind)
{
	for (size_t i = 0; i < notes->count; i++)
		if (notes->items[i].kind == kind)
			return true;
	return false;
}

bool notes_have_defect(const struct notes *notes, enum defect defect)
{
	for (size_t i = 0; i < notes->count; i++)
		if (NOTE_TABLE[notes->items[i].kind].defect == defect)
			return true;
	return false;
}

void notes_free(struct notes *notes)
{
	for (size_t i = 0; i < notes->count; i++)
		free(notes->items[i].tests);
	free(notes->items);
}
