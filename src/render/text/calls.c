#include "render/text/text.h"

#include "render/calls.h"
#include "render/grid.h"

void render_calls_text(const struct call_profile *profile, struct output *output)
{
	struct words sentences = calls_sentences(profile, output->detail);
	size_t columns = 0;
	const struct words cells = calls_cells(profile, output->detail, &columns);

	print_and_free("", calls_title(profile), output->file);
	fputc('\n', output->file);
	print_cells("", cells, columns, output->file);
	fputc('\n', output->file);
	for (size_t i = 0; i < sentences.count; i++)
		print_note(sentences.list[i], output->file);
	words_free(&sentences);
}
