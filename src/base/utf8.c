/* The part of text.h that knows characters. It needs no memory, so messages can use it. */
#include "base/text.h"

size_t text_character_bytes(const char *text)
{
	static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
	const unsigned char *const bytes = (const unsigned char *)text;

	if (bytes[0] < 0x80)
		return 1;
	if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
		return 0;

	const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
	uint32_t code = bytes[0] & (0x7fU >> length);

	for (size_t i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (bytes[i] & 0x3fU);
	}
	if (code < SMALLEST[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	return length;
}

size_t text_character_count(const char *text)
{
	size_t count = 0;

	for (; *text != '\0'; text++)
		count += ((unsigned char)*text & 0xc0) != 0x80;
	return count;
}

static size_t printable_bytes(const char *text)
{
	const unsigned char first = (unsigned char)text[0];

	if (first < ' ' || first == 0x7f || (first == 0xc2 && (unsigned char)text[1] < 0xa0))
		return 0;
	return text_character_bytes(text);
}

void text_make_printable(char *text)
{
	while (*text != '\0') {
		if (printable_bytes(text) == 0)
			*text = '?';
		text += printable_bytes(text);
	}
}

bool text_is_printable(const char *text)
{
	while (printable_bytes(text) > 0)
		text += printable_bytes(text);
	return *text == '\0';
}
