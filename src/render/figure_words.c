#include "render/words.h"

#include "base/text.h"

#include <time.h>

enum { MOST_DECIMALS = 6 };

static int decimals_for(double figure)
{
	int decimals = 0;

	for (; figure < 999.95 && decimals < MOST_DECIMALS; decimals++)
		figure *= 10;
	return decimals;
}

char *plain_figure(double figure)
{
	return text_format("%.*f", decimals_for(figure), figure);
}

bool unit_is_classic(const char *unit)
{
	return text_equal(unit, "lps") || text_equal(unit, "score") || unit_is_count(unit);
}

char *short_figure(double figure)
{
	static const char *const SUFFIXES[] = {"", "k", "M", "G", "T"};
	size_t step = 0;

	for (; figure >= 9999.5 / (step == 0 ? 1 : 10) && step + 1 < COUNT_OF(SUFFIXES); step++)
		figure /= 1000;
	return text_format("%.*f%s", figure < 1 ? 3 : decimals_for(figure), figure, SUFFIXES[step]);
}

char *figure_with_unit(double figure, const char *unit)
{
	return unit_is_classic(unit) ? short_figure(figure)
				     : text_format("%.*f%s", decimals_for(figure), figure,
						   text_equal(unit, LATENCY_UNIT) ? "ns" : unit);
}

char *date_text(uint64_t unix_s, int64_t utc_offset_s, enum date_layout layout)
{
	/* Shifted and then read as UTC: the run's time zone counts, not the reader's. */
	const time_t local = (time_t)((int64_t)unix_s + utc_offset_s);
	char text[64] = "";
	struct tm parts;

	if (gmtime_r(&local, &parts) == NULL)
		return text_copy(text);
	if (layout == DATE_CLASSIC)
		strftime(text, sizeof text, "%a %b %d %Y %H:%M:%S", &parts);
	else
		strftime(text, sizeof text, "%Y-%m-%d %H:%M", &parts);
	return text_copy(text);
}
