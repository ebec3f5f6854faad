#include "render/text/text.h"

#include "render/grid.h"
#include "render/profile.h"

void render_profile_text(const struct profile_report *report, struct output *output)
{
	struct profile_words words = profile_words_of(report, output->detail);
	FILE *const out = output->file;

	for (size_t i = 0; i < words.titles.count; i++)
		print_wrapped(words.titles.count == 1 ? ""
			      : i == OLD              ? "old: "
						      : "new: ",
			      words.titles.list[i], TEXT_COLUMNS, out);
	fputc('\n', out);
	print_cells("", words.cells, words.columns, out);
	if (words.sentences.count > 0)
		fputc('\n', out);
	for (size_t i = 0; i < words.sentences.count; i++)
		print_note(words.sentences.list[i], out);
	words_free(&words.titles);
	words_free(&words.sentences);
}
