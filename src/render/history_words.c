#include "render/words.h"

#include "base/base.h"
#include "base/files.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *date_words(const struct digest *run)
{
	return run->undated ? text_copy("undated")
			    : date_text(run->time_ms / 1000, run->utc_offset_s, DATE_MINUTE);
}

char *host_sentence(const struct timeline *host)
{
	char *const first = date_words(&host->runs[0]);
	char *const last = date_words(&host->runs[host->run_count - 1]);
	char *const sentence =
		text_format("Host %s: %zu run%s, %s to %s", host->runs[0].host, host->run_count,
			    host->run_count == 1 ? "" : "s", first, last);

	free(first);
	free(last);
	return sentence;
}

const char *no_step_sentence(const struct timeline *host)
{
	return host->unordered ? "Some runs have no date, so no step is marked."
			       : "No level changed.";
}

char *track_words(const struct timeline *host, const struct track *track)
{
	const struct digest_figure *const what = track->what;

	for (const struct track *other = host->tracks; other < host->tracks + host->track_count;
	     other++)
		if (other != track && other->what->copies == what->copies &&
		    text_equal(other->what->test, what->test))
			return text_format("%s v%" PRIu64 " -c %" PRIu64, what->test, what->version,
					   what->copies);
	return text_format("%s -c %" PRIu64, what->test, what->copies);
}

char *kernel_words(const struct timeline *host, size_t era)
{
	const struct digest *const run = &host->runs[host->eras[era].first];
	const char *const number =
		strchr(run->build, '#') != NULL ? strchr(run->build, '#') : run->build;
	const bool has_twin = (era > 0 && text_equal(run[-1].kernel, run->kernel)) ||
			      (era + 1 < host->era_count &&
			       text_equal(host->runs[host->eras[era].end].kernel, run->kernel));

	return has_twin ? text_format("%s %.*s", run->kernel, (int)strcspn(number, " "), number)
			: text_copy(run->kernel);
}

char *step_sentence(const struct timeline *host, const struct track *track, size_t level)
{
	const size_t run = step_run(track, level);
	const size_t era = era_of(host, run);
	const size_t era_before = era_of(host, track->runs[track->levels.items[level].first - 1]);
	char *const words[] = {track_words(host, track),
			       date_words(&host->runs[run]),
			       plain_figure(exp(track->levels.items[level - 1].mean)),
			       plain_figure(exp(track->levels.items[level].mean)),
			       kernel_words(host, era),
			       kernel_words(host, era_before)};
	char *const sentence = text_format(
		"%s: %+.1f%% (%s to %s %s) at run %zu, %s, %s; kernel %s, %s%s.", words[0],
		step_percent(track, level), words[2], words[3], track->what->unit, run + 1,
		words[1], path_last_part(host->runs[run].path), words[4],
		era == era_before ? "as before" : "after ", era == era_before ? "" : words[5]);

	for (size_t i = 0; i < COUNT_OF(words); i++)
		free(words[i]);
	return sentence;
}
