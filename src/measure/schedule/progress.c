#include "measure/schedule/progress.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_COLUMNS = 24, USUAL_COLUMNS = 80, STAGE_BYTES = 96 };
enum style { STYLE_NONE, STYLE_LINES, STYLE_BAR };

static struct {
	enum style style;
	bool colour;
	int columns_drawn;
	uint64_t began_ns;
	char stage[STAGE_BYTES];
} shown;

void progress_begin(bool quiet, bool bar_allowed)
{
	const bool terminal =
		isatty(STDERR_FILENO) && !text_equal(environment_text("TERM"), "dumb");

	shown.style = quiet ? STYLE_NONE : terminal && bar_allowed ? STYLE_BAR : STYLE_LINES;
	shown.colour = environment_text("NO_COLOR") == NULL;
	shown.began_ns = clock_now_ns();
}

static void draw_bar(const char *words, double share)
{
	static const char FULL[BAR_COLUMNS + 1] = "########################";
	const uint32_t known_columns = platform_terminal_columns(STDERR_FILENO);
	const int room = (known_columns > 0 ? (int)known_columns : USUAL_COLUMNS) - 1;
	const int filled = (int)(share * BAR_COLUMNS);
	const int bar_room = BAR_COLUMNS + (int)strlen("[] ");

	/* A line that wrapped could not be drawn over. */
	if (room < bar_room + (int)strlen(words))
		fprintf(stderr, "\r%-*.*s", room, room, words);
	else
		fprintf(stderr, "\r[%s%.*s%s%*s] %-*s", shown.colour ? "\033[36m" : "", filled,
			FULL, shown.colour ? "\033[0m" : "", BAR_COLUMNS - filled, "",
			room - bar_room, words);
	shown.columns_drawn = room;
}

void progress_show(const char *stage, uint64_t done_ns, uint64_t left_ns, uint64_t optional_ns)
{
	const double pace = done_ns > 2 * NS_PER_SECOND
				    ? (double)(clock_now_ns() - shown.began_ns) / (double)done_ns
				    : 1;
	const uint64_t needed_ns = (uint64_t)((double)left_ns * pace);
	const uint64_t seconds = greatest(needed_ns, optional_ns) / NS_PER_SECOND + 1;
	char words[2 * STAGE_BYTES];

	snprintf(words, sizeof words, "%s%" PRIu64 ":%02" PRIu64 " left, %s",
		 optional_ns > needed_ns ? "at most " : "", seconds / 60, seconds % 60, stage);
	if (shown.style == STYLE_BAR)
		draw_bar(words, (double)done_ns / (double)(done_ns + seconds * NS_PER_SECOND));
	else if (shown.style == STYLE_LINES && !text_equal(stage, shown.stage))
		fprintf(stderr, "%s\n", words);
	snprintf(shown.stage, sizeof shown.stage, "%s", stage);
}

void progress_clear(void)
{
	if (shown.columns_drawn > 0)
		fprintf(stderr, "\r%*s\r", shown.columns_drawn, "");
	shown.columns_drawn = 0;
}
