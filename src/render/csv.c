/* A row for each result or change. What is not known is an empty field. */
#include "render/format.h"

#include "base/files.h"
#include "base/text.h"
#include "render/words.h"

#include <math.h>
#include <stdlib.h>

static void print_texts(const char *const *texts, size_t count, FILE *out)
{
	for (size_t i = 0; i < count; i++) {
		print_csv_text(texts[i], out);
		fputc(',', out);
	}
}

static void print_numbers(const double *numbers, size_t count, char end, FILE *out)
{
	for (size_t i = 0; i < count; i++) {
		if (isfinite(numbers[i]))
			fprintf(out, "%.12g", numbers[i]);
		fputc(i + 1 < count ? ',' : end, out);
	}
}

static void print_table(const struct run *run, const struct table *table, bool has_tails, FILE *out)
{
	const char *const about[] = {path_last_part(run->path), run->label, run_fact(run, "host"),
				     run_fact(run, "kernel")};
	const double copies = (double)table->section->copies;

	for (const struct result *result = table->results;
	     result < table->results + run->test_count; result++) {
		const double numbers[] = {copies,
					  result->summary.rate,
					  result->steady.figure,
					  result->summary.spread,
					  result->reference != NULL ? result->reference->rate : NAN,
					  result->index};
		const double tail[] = {percentile_ns(result->series, METRIC_P99),
				       longest_ns(result->series)};

		if (result->series->is_of_other_mode)
			continue;
		print_texts(about, COUNT_OF(about), out);
		print_texts((const char *const[]){result->test->name, result->test->unit}, 2, out);
		print_numbers(numbers, COUNT_OF(numbers), has_tails ? ',' : '\n', out);
		print_numbers(tail, has_tails ? COUNT_OF(tail) : 0, '\n', out);
	}
}

static void render_csv(struct report *const *reports, size_t count, struct output *output)
{
	bool has_tails = false;

	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; j < reports[i]->run->test_count; j++)
			has_tails |= metric_of_unit(reports[i]->run->tests[j].unit) == METRIC_P50;
	fprintf(output->file,
		"run,label,host,kernel,test,unit,copies,rate,steady,spread,baseline,index%s\n",
		has_tails ? ",p99_ns,max_ns" : "");
	for (size_t i = 0; i < count; i++)
		for (size_t j = 0; j < reports[i]->table_count; j++)
			print_table(reports[i]->run, &reports[i]->tables[j], has_tails,
				    output->file);
}

/* Further columns stand only where they say something, for programs that count the first ones. */
static bool needs_more_columns(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (comparison->changes[i].basis != change_own_metric(&comparison->changes[i]) ||
		    comparison->changes[i].hosts.count > 0)
			return true;
	return false;
}

static bool has_latencies(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->change_count; i++)
		if (change_own_metric(&comparison->changes[i]) == METRIC_P50)
			return true;
	return false;
}

static void print_more_columns(const struct change *change, char end, FILE *out)
{
	char *const hosts = words_list(&change->hosts, " ");

	print_numbers((const double[]){change_on(change, change_own_metric(change))}, 1, ',', out);
	print_csv_text(hosts, out);
	fputc(end, out);
	free(hosts);
}

static void print_tail(const struct change *change, char end, FILE *out)
{
	const struct estimate *const tail = &change->estimates[METRIC_P99];
	const double numbers[] = {tail->known ? tail->figures[OLD] : NAN,
				  tail->known ? tail->figures[NEW] : NAN,
				  change_on(change, METRIC_P99)};

	print_numbers(numbers, COUNT_OF(numbers), end, out);
}

static void render_comparison_csv(const struct comparison *comparison, struct output *output)
{
	FILE *const out = output->file;
	const bool has_tails = has_latencies(comparison);
	const bool has_more =
		has_tails || needs_more_columns(comparison) || comparison_is_spoiled(comparison);
	char *const warnings = comparison_is_spoiled(comparison) ? warnings_text(comparison) : NULL;

	fprintf(out, "test,unit,basis,verdict,copies,old,new,change,low,high,margin%s%s%s\n",
		has_more ? ",rate_change,hosts" : "",
		has_tails ? ",p99_old,p99_new,p99_change" : "",
		warnings != NULL ? ",warnings" : "");
	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *const change = &comparison->changes[i];
		const char *const texts[] = {
			change->test,
			change->basis == METRIC_P99 ? change_unit(change) : change->unit,
			METRIC_TABLE[change->basis].name, verdict_name(change->verdict)};
		const double numbers[] = {(double)change->copies,
					  change->estimate.figures[OLD],
					  change->estimate.figures[NEW],
					  change_percent(change),
					  change_low(change),
					  change_high(change),
					  change->margin_percent};

		print_texts(texts, COUNT_OF(texts), out);
		print_numbers(numbers, COUNT_OF(numbers), has_more ? ',' : '\n', out);
		if (has_more)
			print_more_columns(change, has_tails || warnings != NULL ? ',' : '\n', out);
		if (has_tails)
			print_tail(change, warnings != NULL ? ',' : '\n', out);
		if (warnings != NULL) {
			print_csv_text(warnings, out);
			fputc('\n', out);
		}
	}
	free(warnings);
}

const struct format CSV_FORMAT = {
	.name = "csv",
	.reports = render_csv,
	.comparison = render_comparison_csv,
};
