#include "render/html/page.h"

#include "base/base.h"
#include "render/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
	WIDTH = 340,
	HEIGHT = 150,
	LEFT = 46,
	RIGHT = 332,
	TOP = 14,
	BOTTOM = 128,
	MOST_TICKS = 12,
	EDGE = 30
};

struct axis axis_empty(bool logarithmic)
{
	return (struct axis){INFINITY, -INFINITY, logarithmic};
}

void axis_hold(struct axis *axis, double value)
{
	axis->low = fmin(axis->low, value);
	axis->high = fmax(axis->high, value);
}

static struct axis with_room(struct axis axis)
{
	if (axis.low > axis.high)
		axis.low = axis.high = 1;
	if (axis.logarithmic)
		return (struct axis){axis.low / 1.2, axis.high * 1.2, true};

	const double room = fmax(fmax(axis.high - axis.low, fabs(axis.high) / 50) / 25, 1e-12);

	return (struct axis){axis.low == 0 ? 0 : axis.low - room, axis.high + room, false};
}

static double share_of(const struct axis *axis, double value)
{
	return axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
				 : (value - axis->low) / (axis->high - axis->low);
}

static double x_of(const struct chart *chart, double x)
{
	return LEFT + share_of(&chart->x, x) * (RIGHT - LEFT);
}

static double y_of(const struct chart *chart, double y)
{
	return BOTTOM - share_of(&chart->y, y) * (BOTTOM - TOP);
}

/* Multiples of 1, 2 or 5 times a power of ten; on a logarithmic axis, 1 and 3 times each power. */
static size_t round_values(const struct axis *axis, double values[MOST_TICKS])
{
	const double rough = axis->logarithmic ? axis->low : (axis->high - axis->low) / 5;
	const double power = pow(10, floor(log10(rough)));
	const double step = power * (rough <= power       ? 1
				     : rough <= 2 * power ? 2
				     : rough <= 5 * power ? 5
							  : 10);
	size_t count = 0;

	for (int i = 0; i < MOST_TICKS; i++) {
		const double value =
			axis->logarithmic ? power * pow(10, floor(i / 2.0)) * (i % 2 == 0 ? 1 : 3)
					  : (ceil(axis->low / step) + i) * step;

		if (value >= axis->low && value <= axis->high)
			values[count++] = value;
	}
	return count;
}

/* With no trailing zeros. */
static char *tick_words(double value, const char *unit)
{
	char *const digits =
		fabs(value) < 1000 ? text_format("%g", value + 0) : short_figure(value);
	size_t end = strspn(digits, "0123456789.");
	const char *const suffix = digits + end;

	while (fabs(value) >= 1000 && memchr(digits, '.', end) != NULL &&
	       strchr("0.", digits[end - 1]) != NULL)
		end--;

	char *const words = text_format("%.*s%s%s", (int)end, digits, suffix, unit);

	free(digits);
	return words;
}

/* Takes over `text`. */
static void print_label(const struct chart *chart, double x, double y, const char *attributes,
			char *text)
{
	char *const tag = text_format("text x=\"%.0f\" y=\"%.0f\" %s", x, y, attributes);

	page_take(tag, text, chart->out);
	free(tag);
}

struct chart chart_begin(char *caption, struct axis x, struct axis y, FILE *out)
{
	const struct chart chart = {out, with_room(x), with_room(y), false};
	double values[MOST_TICKS];
	const size_t count = round_values(&chart.y, values);

	fputs("<figure>", out);
	page_element("figcaption", caption, out);
	fprintf(out, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", WIDTH, HEIGHT);
	print_markup_text(caption, out);
	fputs("\">\n", out);
	for (size_t i = 0; i < count; i++) {
		fprintf(out, "<path class=\"grid\" d=\"M%d %.1fH%d\"/>", LEFT,
			y_of(&chart, values[i]), RIGHT);
		print_label(&chart, LEFT - 4, y_of(&chart, values[i]) + 4, "text-anchor=\"end\"",
			    tick_words(values[i], ""));
	}
	free(caption);
	return chart;
}

void chart_end(const struct chart *chart)
{
	fputs("</svg></figure>\n", chart->out);
}

void chart_tick(const struct chart *chart, double x, char *text)
{
	print_label(chart, fmin(x_of(chart, x), WIDTH - 3 * (double)strlen(text)), HEIGHT - 6,
		    "text-anchor=\"middle\"", text);
}

void chart_ticks(const struct chart *chart, const char *unit)
{
	double values[MOST_TICKS];
	const size_t count = round_values(&chart->x, values);

	for (size_t i = 0; i < count; i++)
		chart_tick(chart, values[i], tick_words(values[i], unit));
}

void chart_path(struct chart *chart, const char *style)
{
	chart->has_point = false;
	fprintf(chart->out, "<path class=\"%s\" d=\"", style);
}

void chart_dot(const struct chart *chart, double x, double y)
{
	fprintf(chart->out, "M%.1f %.1fh0", x_of(chart, x), y_of(chart, y));
}

void chart_cross(const struct chart *chart, double x, double y)
{
	fprintf(chart->out, "M%.1f %.1fl4 4m0-4l-4 4", x_of(chart, x) - 2, y_of(chart, y) - 2);
}

void chart_point(struct chart *chart, double x, double y)
{
	fprintf(chart->out, "%c%.1f %.1f", chart->has_point ? 'L' : 'M', x_of(chart, x),
		y_of(chart, y));
	chart->has_point = true;
}

void chart_path_end(const struct chart *chart)
{
	fputs("\"/>\n", chart->out);
}

void chart_divider(const struct chart *chart, double x, const char *style, char *text)
{
	fprintf(chart->out, "<path class=\"%s\" d=\"M%.1f %dV%d\"/>\n", style, x_of(chart, x), TOP,
		BOTTOM);
	if (text != NULL)
		print_label(chart, fmin(x_of(chart, x), WIDTH - EDGE), TOP - 3,
			    "class=\"size\" text-anchor=\"middle\"", text);
}
