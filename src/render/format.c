#include "render/format.h"

#include "base/text.h"

const struct format *const FORMATS[] = {
#define FORMAT(name) &(name),
#include "render/formats.def"
	NULL,
};

const struct format *format_named(const char *name)
{
	const struct format *const *format = FORMATS;

	while (*format != NULL && !text_equal((*format)->name, name))
		format++;
	return *format;
}

bool format_suits(const struct format *format, enum content content)
{
	const bool suits[] = {
		[CONTENT_NONE] = true,
		[CONTENT_REPORTS] = format->reports != NULL,
		[CONTENT_COMPARISON] = format->comparison != NULL,
		[CONTENT_BISECTION] = format->comparison != NULL && !format->mirrors_status,
		[CONTENT_HISTORY] = format->history != NULL,
		[CONTENT_FLEET] = format->fleet != NULL,
		[CONTENT_PROFILE] = format->profile != NULL,
		[CONTENT_SERIES] = format->series != NULL,
	};

	return suits[content];
}

char *format_names(enum content content)
{
	char *names = NULL;
	size_t left = 0;

	for (size_t i = 0; FORMATS[i] != NULL; i++)
		left += format_suits(FORMATS[i], content);
	for (size_t i = 0; FORMATS[i] != NULL; i++)
		if (format_suits(FORMATS[i], content))
			list_onto(&names, FORMATS[i]->name, --left == 0);
	return names;
}
