#include "model/splat.h"

#include "base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATOR " | "

enum { MOST_LINES = 60, MOST_FUNCTIONS = 4, MOST_LINE_BYTES = 200 };

static const char *const HEADLINES[] = {
	"WARNING: *",
	"BUG: *",
	"BUG *(*ainted*): *", /* the slab allocator's */
	"[Kk]ernel BUG at *",
	"Oops*",
	"Internal error: *",
	"general protection fault*",
	"Unable to handle kernel *",
	"Kernel panic - *",
	"UBSAN: *",
	"*watchdog: BUG: *",
	"*Watchdog detected hard LOCKUP*",
	"*INFO: rcu_* *stall*",
	"INFO: task * blocked *",
	"INFO: trying to register non-static key*",
	"kmemleak: * new suspected memory leaks*",
};

static const struct {
	const char *pattern;
	const char *option;
} BANNERS[] = {
	{"Lock dependency validator: *", "LOCKDEP"},
	{"*KernelAddressSanitizer initialized*", "KASAN"},
	{"Starting KernelMemorySanitizer*", "KMSAN"},
	{"kcsan: enabled*", "KCSAN"},
	{"kmemleak: Kernel memory leak detector initialized*", "DEBUG_KMEMLEAK"},
};

/* Past a time, a caller and a level, as in "<4>[    1.5][    T1] ". */
static const char *message_in(const char *line)
{
	for (;;) {
		line += strspn(line, " \t");

		const size_t inside =
			*line == '[' || *line == '<' ? strspn(line + 1, " .0123456789TC") : 0;

		if (inside == 0 || line[inside + 1] != (*line == '[' ? ']' : '>'))
			return line;
		line += inside + 2;
	}
}

bool is_splat_headline(const char *line)
{
	const char *const message = message_in(line);

	for (size_t i = 0; i < COUNT_OF(HEADLINES); i++)
		if (fnmatch(HEADLINES[i], message, 0) == 0)
			return true;
	return false;
}

/* A number is a word of hexadecimal digits that has a decimal one. */
static const char *past_numbers(const char *text, const char *start)
{
	size_t length = strspn(text, "0123456789abcdefx");

	if (text > start && (isalnum((unsigned char)text[-1]) || text[-1] == '_'))
		return text;
	if (strcspn(text, "0123456789") >= length || isalpha((unsigned char)text[length]) ||
	    text[length] == '_')
		length = 0;
	return text + length;
}

static bool ends_line(const char *text)
{
	return *text == '\0' || text_starts_with(text, SEPARATOR);
}

bool splats_are_alike(const char *first, const char *second)
{
	const char *left = past_numbers(first, first);
	const char *right = past_numbers(second, second);
	const char *const place = strstr(first, "+0x");

	/* One that has no function yet is like any with its headline. */
	while (*left != '\0' && *left == *right &&
	       !(ends_line(left) && (place == NULL || place < left))) {
		left = past_numbers(left + 1, first);
		right = past_numbers(right + 1, second);
	}
	return ends_line(left) && ends_line(right);
}

bool splats_have(const struct words *splats, size_t from, const char *splat)
{
	for (size_t i = from; i < splats->count; i++)
		if (splats_are_alike(splats->list[i], splat))
			return true;
	return false;
}

static char *excerpt(const char *message)
{
	char *const text = text_format("%.*s", MOST_LINE_BYTES, message);

	text_make_printable(text_trim(text));
	return text;
}

/* Takes over `headline`. */
static bool add(struct splat_finder *finder, char *headline)
{
	const bool is_new = finder->found.count - finder->first < MOST_SPLATS &&
			    !splats_have(&finder->found, finder->first, headline);

	if (is_new)
		words_take(&finder->found, headline);
	else
		free(headline);
	finder->lines_left = 0;
	return is_new;
}

void splat_finder_read(struct splat_finder *finder, const char *line)
{
	const char *const message = message_in(line);

	for (size_t i = 0; i < COUNT_OF(BANNERS); i++)
		if (fnmatch(BANNERS[i].pattern, message, 0) == 0)
			words_take_once(&finder->debug_options, text_copy(BANNERS[i].option));
	if (is_splat_headline(message)) {
		finder->lines_left = add(finder, excerpt(message)) ? MOST_LINES : 0;
		finder->functions_left = MOST_FUNCTIONS;
	} else if (finder->lines_left > 0) {
		finder->lines_left--;
		/* A question mark is on what the unwinder only guesses at. */
		if (finder->functions_left > 0 && strstr(message, "+0x") != NULL &&
		    *message != '?') {
			join_take(&finder->found.list[finder->found.count - 1], SEPARATOR,
				  excerpt(message));
			finder->functions_left--;
		}
	}
}

void splat_finder_taint(struct splat_finder *finder, uint64_t bits)
{
	/* By bit, from Linux's Documentation/admin-guide/tainted-kernels.rst. */
	static const char *const TAINTS[] = {
		"P, a proprietary module",
		"F, a module loaded by force",
		"S, a system out of specification",
		"R, a module removed by force",
		"M, a machine check",
		"B, a bad page",
		"U, at a user's request",
		"D, an oops or a BUG",
		"A, an overridden ACPI table",
		"W, a WARNING",
		"C, a staging driver",
		"I, a workaround for firmware",
		"O, an out-of-tree module",
		"E, an unsigned module",
		"L, a soft lockup",
		"K, a live patch",
	};

	for (size_t bit = 0; bit < 64; bit++)
		if ((bits >> bit & 1) != 0)
			add(finder, bit < COUNT_OF(TAINTS) ? text_format("taint %s", TAINTS[bit])
							   : text_format("taint of bit %zu", bit));
}

void splat_finder_free(struct splat_finder *finder)
{
	words_free(&finder->found);
	words_free(&finder->debug_options);
}
