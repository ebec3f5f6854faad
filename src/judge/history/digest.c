#include "judge/history/history.h"

#include "base/text.h"
#include "judge/analyse/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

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

/* Digits beyond those of a run file are the arithmetic's own, and must not part equal figures. */
static double to_recorded_digits(double figure)
{
	char digits[32];

	snprintf(digits, sizeof digits, "%.15g", figure);
	return strtod(digits, NULL);
}

/* Gives the sum of the figures' logarithms. */
static double add_figures(struct digest *digest, const struct run *run,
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
		*APPEND(digest->figures, digest->figure_count) = (struct digest_figure){
			.test = text_copy(test->name),
			.unit = text_copy(test->unit),
			.version = test->version,
			.copies = section->copies,
			.figure = to_recorded_digits(figure),
			.rounding = section->series[i].stated.rounding,
		};
	}
	return sum;
}

bool digest_of(const struct run *run, struct digest *digest, struct error *error)
{
	double checksum = 0;

	*digest = (struct digest){0};
	for (size_t i = 0; i < run->section_count; i++)
		checksum += add_figures(digest, run, &run->sections[i]);
	if (digest->figure_count == 0)
		return FAIL(error, "%s: it has no result", run->path);

	const struct section *const first = &run->sections[0];

	digest->path = text_copy(run->path);
	digest->host = host_of(run);
	digest->kernel = text_copy(run_fact_or(run, "kernel", "unknown"));
	digest->build = text_copy(run_fact_or(run, "kernel_version", ""));
	digest->label = text_copy(run->label);
	digest->identity = text_format("%" PRIu64 " %" PRIu64 " %.17g", run->seed,
				       first->first.at_ns, checksum);
	digest->undated = first->undated;
	digest->time_ms = first->first.time_ms;
	digest->utc_offset_s = run->utc_offset_s;
	return true;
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
