#include "base/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool parse_whole(const char *text, uint64_t *value)
{
	uint64_t total = 0;

	if (*text == '\0')
		return false;
	for (; *text != '\0'; text++) {
		const uint64_t digit = (uint64_t)(*text - '0');

		if (digit > 9 || total > (UINT64_MAX - digit) / 10)
			return false;
		total = total * 10 + digit;
	}
	*value = total;
	return true;
}

bool parse_real(const char *text, double *value)
{
	char *end = NULL;

	if (strspn(text, "0123456789.") == 0 || text[strspn(text, "0123456789.eE+-")] != '\0')
		return false;
	errno = 0;

	const double parsed = strtod(text, &end);

	if (errno != 0 || *end != '\0')
		return false;
	*value = parsed;
	return true;
}
