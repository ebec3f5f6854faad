/* Stacks for flame graph tools: the frames between semicolons, and a whole count for one loop. */
#include "render/format.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_frame(const char *name, FILE *out)
{
	char *const frame = text_printable_copy(name);

	for (const char *letter = frame; *letter != '\0'; letter++)
		fputc(strchr("; ", *letter) != NULL ? '_' : *letter, out);
	free(frame);
}

static void render_folded(const struct profile_report *report, struct output *output)
{
	const struct paths *const paths = &report->explanation.paths;
	size_t path[MOST_CALL_DEPTH];

	if (report->sampled[OLD] != NULL) {
		error_set(&output->error, "--format folded takes one profile");
		return;
	}
	for (size_t i = 1; i < paths->tree.count; i++) {
		size_t depth = 0;

		if (round(paths->own[i][NEW]) == 0)
			continue;
		for (size_t call = i; call != CALL_ROOT; call = paths->tree.calls[call].parent)
			path[depth++] = call;
		while (depth-- > 0) {
			print_frame(paths->tree.calls[path[depth]].name, output->file);
			fputc(depth > 0 ? ';' : ' ', output->file);
		}
		fprintf(output->file, "%.0f\n", round(paths->own[i][NEW]));
	}
}

const struct format FOLDED_FORMAT = {.name = "folded", .profile = render_folded};
