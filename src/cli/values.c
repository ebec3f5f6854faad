/* The kinds of value that several options take. */
#include "cli/options.h"

#include "base/number.h"
#include "base/text.h"

#define SHORTEST_NS NS_PER_MS
#define LONGEST_NS (86400 * NS_PER_SECOND)

double parse_whole_option(const struct option *option, const char *value)
{
	uint64_t number = 0;

	if (!parse_whole(value, &number) || (double)number < option->low ||
	    (double)number > option->high)
		die("%s takes a whole number from %.0f to %.0f, not '%s'", option->name,
		    option->low, option->high, value);
	return (double)number;
}

static double parse_time(const struct option *option, const char *value, uint64_t unit_ns)
{
	const double low = (double)SHORTEST_NS / (double)unit_ns;
	const double high = (double)LONGEST_NS / (double)unit_ns;
	double number = 0;

	if (!parse_real(value, &number) || number < low || number > high)
		die("%s takes %s from %g to %.0f, not '%s'", option->name,
		    unit_ns == NS_PER_MS ? "milliseconds" : "seconds", low, high, value);
	return (double)((uint64_t)(number * 1e-3 * (double)unit_ns + 1e-3) * NS_PER_US);
}

double parse_seconds(const struct option *option, const char *value)
{
	return parse_time(option, value, NS_PER_SECOND);
}

double parse_seconds_or_zero(const struct option *option, const char *value)
{
	return text_equal(value, "0") ? 0 : parse_seconds(option, value);
}

double parse_milliseconds(const struct option *option, const char *value)
{
	return parse_time(option, value, NS_PER_MS);
}

static double parse_share(const struct option *option, const char *value, bool allows_zero)
{
	double percent = 0;

	if (!parse_real(value, &percent) || percent >= 100 || (!allows_zero && percent == 0))
		die("%s takes a percentage %s 0 and below 100, such as 2.5, not '%s'", option->name,
		    allows_zero ? "from" : "above", value);
	return percent;
}

double parse_percent(const struct option *option, const char *value)
{
	return parse_share(option, value, false);
}

double parse_percent_or_zero(const struct option *option, const char *value)
{
	return parse_share(option, value, true);
}
