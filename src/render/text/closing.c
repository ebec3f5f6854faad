/* The last lines of a run's report, and the colour of a warning. */
#include "render/text/text.h"

#include "base/text.h"
#include "render/closing.h"
#include "render/grid.h"

void print_warning(const char *prefix, const char *text, const struct output *output)
{
	if (output->has_colour)
		fputs(WARNING_COLOUR, output->file);
	print_wrapped(prefix, text, TEXT_COLUMNS, output->file);
	if (output->has_colour)
		fputs(USUAL_COLOUR, output->file);
}

/* No blank line comes before these, since autotest counts the paragraphs. */
void print_closing(const struct report *report, const struct output *output)
{
	struct closing closing = closing_of(report);

	print_wrapped("Score: ", closing.score, TEXT_COLUMNS, output->file);
	if (closing.per_ghz != NULL)
		print_wrapped("Score per GHz: ", closing.per_ghz, TEXT_COLUMNS, output->file);
	if (closing.nearest != NULL)
		print_wrapped("Nearest: ", closing.nearest, TEXT_COLUMNS, output->file);
	if (closing.has_warnings)
		join_onto(&closing.trust, " ", "See the warnings above.");
	if (closing.is_trust_low)
		print_warning("Trust: ", closing.trust, output);
	else
		print_wrapped("Trust: ", closing.trust, TEXT_COLUMNS, output->file);
	closing_free(&closing);
}
