/* Go's benchmark lines, for benchstat. A line about the host or the kernel would split its table,
 * so there is none. A name ends in "copies=N", since "-1024" there would be read as a CPU count. */
#include "render/format.h"

#include "base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static bool is_time(const struct test *test)
{
	return unit_is_cost(test->unit) && metric_of_unit(test->unit) == METRIC_RATE;
}

/* One word, on the heap. */
static char *go_unit(const struct test *test)
{
	char *const unit = text_copy(is_time(test) ? "ns/op" : test->unit);

	for (char *letter = unit; *letter != '\0'; letter++)
		if (!isalnum((unsigned char)*letter) && *letter != '/')
			*letter = '_';
	return unit;
}

static void print_result(const struct run *run, const struct result *result, uint64_t copies,
			 FILE *out)
{
	const struct test *const test = result->test;
	char *const unit = go_unit(test);

	for (size_t i = 0; i < result->summary.samples; i++) {
		const struct sample *const sample = &result->series->samples[i];
		const double rate = sample_speed(result->series, i);
		const bool has_loops = run->kind.has_samples && !test->derived;

		/* Go wants no small letter after "Benchmark". */
		fprintf(out, "Benchmark%c%s/%s=%" PRIu64 " %.0f %.10g %s",
			toupper((unsigned char)test->name[0]), test->name + 1,
			test->in_threads ? "threads" : "copies", copies,
			has_loops ? fmax(round(sample->loops), 1) : 1,
			is_time(test) ? (double)copies * (double)NS_PER_SECOND / rate
				      : test_figure(test, copies, rate),
			unit);
		if (sample->costs[METRIC_P99] > 0)
			fprintf(out, " %.10g p99_ns", sample->costs[METRIC_P99] / sample->loops);
		fputc('\n', out);
	}
	free(unit);
}

static void print_units(const struct run *run, struct words *said, FILE *out)
{
	for (size_t i = 0; i < run->test_count; i++) {
		const size_t before = said->count;

		if (run->tests[i].unit == NULL || run->tests[i].unit[0] == '\0')
			continue;
		words_take_once(said, go_unit(&run->tests[i]));
		if (said->count > before)
			fprintf(out, "Unit %s better=%s\n", said->list[before],
				unit_is_cost(run->tests[i].unit) ? "lower" : "higher");
		if (said->count > before && metric_of_unit(run->tests[i].unit) == METRIC_P50)
			fputs("Unit p99_ns better=lower\n", out);
	}
}

static void render_gobench(struct report *const *reports, size_t count, struct output *output)
{
	FILE *const out = output->file;
	struct words units = {0};

	fputs("pkg: kindex\n", out);
	for (size_t i = 0; i < count; i++) {
		const struct report *const report = reports[i];

		print_units(report->run, &units, out);
		for (size_t table = 0; table < report->table_count; table++)
			for (size_t j = 0; j < report->run->test_count; j++)
				if (result_is_measured(&report->tables[table].results[j]))
					print_result(report->run, &report->tables[table].results[j],
						     report->tables[table].section->copies, out);
	}
	words_free(&units);
}

const struct format GOBENCH_FORMAT = {
	.name = "gobench",
	.reports = render_gobench,
};
