/* What a reader must be told, as values. notes.def lists the kinds. */
#ifndef KINDEX_MODEL_NOTE_H
#define KINDEX_MODEL_NOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a note means for the result that carries it. */
enum defect {
	DEFECT_NONE,
	DEFECT_ROW,     /* the row that it names is inconclusive at best */
	DEFECT_GAP,     /* something was not compared, so the whole is inconclusive at best */
	DEFECT_UNLIKE,  /* the sides' figures are not of one kind, so no row has a verdict */
	DEFECT_FAILURE, /* a gap that is an error, such as a test that failed */
	DEFECT_SPOILED, /* an error that leaves no row a verdict: a side is not one sound kernel */
};

enum note_kind {
	NOTE_NONE,
#define NOTE(name, defect, sentence) NOTE_##name,
#include "model/notes.def"
#undef NOTE
	NOTE_KINDS
};

extern const struct note_row {
	const char *name;
	enum defect defect;
	const char *sentence;
} NOTE_TABLE[NOTE_KINDS];

/* A kind's sentence shows which of the fields it has. */
struct note {
	enum note_kind kind;
	int decimals;        /* where the figure itself decides them */
	const char *subject; /* a test, a host, a file or a program */
	const char *detail;
	const char *option;
	const char *side; /* "old" or "new" */
	uint64_t copies;
	uint64_t line;
	double figures[2];
	struct listed_test {
		const char *name;
		double figure;
		bool is_own; /* and so is asked for by its file */
	} * tests;           /* on the heap */
	size_t test_count;
	const struct note *cause;
};

struct notes {
	struct note *items;
	size_t count;
};

/* Takes over the note's list of tests, and borrows its texts. One that is there already is dropped.
 */
void note(struct notes *notes, struct note added);

void note_list_test(struct note *note, const char *name, double figure);

bool notes_have_kind(const struct notes *notes, enum note_kind kind);
bool notes_have_defect(const struct notes *notes, enum defect defect);
void notes_free(struct notes *notes);

#endif
