#include "render/words.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void print_markup_text(const char *text, FILE *out)
{
	char *const printable = text_printable_copy(text);

	for (const char *letter = printable; *letter != '\0';
	     letter += text_character_bytes(letter)) {
		/* U+FFFE and U+FFFF are valid UTF-8, but no characters of XML. */
		if (text_starts_with(letter, "\xef\xbf\xbe") ||
		    text_starts_with(letter, "\xef\xbf\xbf"))
			fputc('?', out);
		else if (strchr("<>&\"'", *letter) != NULL)
			fprintf(out, "&#%d;", *letter);
		else
			fwrite(letter, 1, text_character_bytes(letter), out);
	}
	free(printable);
}

void print_csv_text(const char *text, FILE *out)
{
	char *const printable = text_printable_copy(text);
	const char *const quote = strpbrk(printable, ",;\"") != NULL ? "\"" : "";
	bool begins_cell = true;

	fputs(quote, out);
	for (const char *letter = printable; *letter != '\0'; letter++) {
		if (begins_cell && strchr("=+-@", *letter) != NULL)
			fputc('\'', out);
		/* Where the list separator is a semicolon, quotes do not keep one from starting a
		 * cell. */
		begins_cell = *letter == ';' || (begins_cell && (*letter == ' ' || *letter == '"'));
		fprintf(out, "%s%c", *letter == '"' ? "\"" : "", *letter);
	}
	fputs(quote, out);
	free(printable);
}
