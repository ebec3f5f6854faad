#include "judge/history/digest.h"

#include "base/apart.h"
#include "base/io.h"
#include "base/text.h"
#include "judge/analyse/summary.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OFFSET_BIAS_S 1000000 /* records have no negative numbers */

struct errand {
	const char *path;
	int output;
};

/* Another program, a wrapper or an emulator would put steps where the kernel did not change. */
static char *host_of(const struct run *run)
{
	const char *const host = run_fact_or(run, "node", run_fact_or(run, "host", "unknown"));

	if (run->origin != NULL)
		return text_format("%s (%s)", host, origin_tool(run->origin));
	if (!run->kind.has_real_cpu)
		return text_format("%s (%s)", host, run->kind.name);
	if (run->target != NULL &&
	    (text_starts_with(run->target, "wrap:") || text_starts_with(run->target, "switch:")))
		return text_format("%s (%s)", host, run->target);
	return text_copy(host);
}

/* Gives the sum of the figures' logarithms. */
static double write_figures(struct writer *out, const struct run *run,
			    const struct section *section)
{
	double sum = 0;

	for (size_t i = 0; i < run->test_count; i++) {
		const struct test *const test = &run->tests[i];
		const double figure =
			test_figure(test, section->copies,
				    summarise(&section->series[i], section->copies).rate);

		if (isnan(figure))
			continue;
		sum += log(figure);
		writer_begin(out, "figure");
		writer_text(out, "test", test->name);
		writer_text(out, "unit", test->unit);
		writer_whole(out, "version", test->version);
		writer_whole(out, "copies", section->copies);
		writer_real(out, "figure", figure);
		writer_real(out, "rounding", section->series[i].stated.rounding);
		writer_end(out);
	}
	return sum;
}

static void write_digest(const void *context)
{
	const struct errand *const errand = context;
	const struct run *const run = run_read(errand->path);
	struct writer out = {.descriptor = errand->output};
	double checksum = 0;

	for (size_t i = 0; i < run->section_count; i++)
		checksum += write_figures(&out, run, &run->sections[i]);
	if (out.records == 0)
		die("%s: it has no result", errand->path);

	const struct section *const first = &run->sections[0];

	writer_simple(&out, "host", "text", host_of(run));
	writer_simple(&out, "kernel", "text", run_fact_or(run, "kernel", "unknown"));
	writer_simple(&out, "build", "text", run_fact_or(run, "kernel_version", ""));
	writer_simple(&out, "label", "text", run->label);
	writer_simple(&out, "identity", "text",
		      text_format("%" PRIu64 " %" PRIu64 " %.17g", run->seed, first->first.at_ns,
				  checksum));
	writer_begin(&out, "time");
	writer_whole(&out, "undated", first->undated);
	writer_whole(&out, "time_ms", first->first.time_ms);
	writer_whole(&out, "offset_s", (uint64_t)(run->utc_offset_s + OFFSET_BIAS_S));
	writer_end(&out);
	if (!writer_flush(&out))
		die("%s: %s", errand->path, strerror(errno));
}

static void take_record(struct digest *digest, struct record *record)
{
	const struct {
		const char *type;
		char **text;
	} texts[] = {{"host", &digest->host},
		     {"kernel", &digest->kernel},
		     {"build", &digest->build},
		     {"label", &digest->label},
		     {"identity", &digest->identity}};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		if (record_is(record, texts[i].type))
			*texts[i].text = text_copy(record_find(record, "text"));
	if (record_is(record, "figure"))
		*APPEND(digest->figures, digest->figure_count) =
			(struct digest_figure){text_copy(record_text(record, "test")),
					       text_copy(record_text(record, "unit")),
					       record_whole(record, "version"),
					       record_whole(record, "copies"),
					       record_real(record, "figure"),
					       record_real(record, "rounding")};
	if (record_is(record, "time")) {
		digest->undated = record_whole(record, "undated") != 0;
		digest->time_ms = record_whole(record, "time_ms");
		digest->utc_offset_s = (int64_t)record_whole(record, "offset_s") - OFFSET_BIAS_S;
	}
}

bool digest_read(const char *path, struct digest *digest)
{
	int ends[2];

	if (!open_pipe(ends))
		die("pipe: %s", strerror(errno));

	const pid_t worker = apart_start(write_digest, &(struct errand){path, ends[1]});
	struct line_reader reader = {.descriptor = ends[0]};
	struct line line;
	struct record record;

	close(ends[1]);
	*digest = (struct digest){.path = text_copy(path)};
	while (lines_next(&reader, &line))
		if (record_parse(line.text, &record) == NULL)
			take_record(digest, &record);
	close(ends[0]);
	if (apart_wait(worker, path))
		return true;
	digest_free(digest);
	return false;
}

void digest_free(struct digest *digest)
{
	char *const texts[] = {digest->path,  digest->host,  digest->kernel,
			       digest->build, digest->label, digest->identity};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	for (size_t i = 0; i < digest->figure_count; i++) {
		free(digest->figures[i].test);
		free(digest->figures[i].unit);
	}
	free(digest->figures);
}
