#include "render/words.h"

#include "base/text.h"
#include "judge/compare/comparison.h"
#include "render/coverage.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const CELL_TITLES[CELLS] = {"test", "-c",     "basis",        "old",
					"new",  "change", "95% interval", "verdict"};

static char *short_percent(double percent, const char *sign)
{
	if (isnan(percent))
		return text_copy("-");
	if (percent >= 9999.5)
		return text_format(">9999%s", sign);
	return text_format("%+.*f%s", percent < 99.95 ? 1 : 0, percent, sign);
}

double shown_percent(const char *unit, double percent)
{
	return unit_is_cost(unit) ? 100 / (1 + percent / 100) - 100 : percent;
}

struct bounded shown_change(const struct change *change)
{
	const double ends[] = {shown_percent(change->unit, change_low(change)),
			       shown_percent(change->unit, change_high(change))};

	return (struct bounded){shown_percent(change->unit, change_percent(change)),
				fmin(ends[0], ends[1]), fmax(ends[0], ends[1])};
}

static const char *cost_noun(const struct change *change)
{
	return change_own_metric(change) != METRIC_RATE ? METRIC_TABLE[change->basis].words
							: "time";
}

char *change_words(const struct change *change)
{
	char *words = short_percent(shown_change(change).figure, "%");

	if (unit_is_cost(change->unit) && change->estimate.known)
		join_onto(&words, " ", cost_noun(change));
	return words;
}

static char *interval_words(const struct change *change)
{
	if (isnan(change_low(change)))
		return text_copy("none");

	char *const low = short_percent(shown_change(change).low, "");
	char *const high = short_percent(shown_change(change).high, "");
	char *const words = text_format("%s..%s", low, high);

	free(low);
	free(high);
	return words;
}

char *change_cell(const struct change *change, int cell)
{
	switch (cell) {
	case CELL_TEST:
		return text_copy(change->test);
	case CELL_COPIES:
		return text_format("%" PRIu64, change->copies);
	case CELL_BASIS:
		return text_copy(METRIC_TABLE[change->basis].name);
	case CELL_OLD:
		return figure_with_unit(change->estimate.figures[OLD], change->unit);
	case CELL_NEW:
		return change->estimate.known
			       ? figure_with_unit(change->estimate.figures[NEW], change->unit)
			       : text_copy("-");
	case CELL_CHANGE:
		return short_percent(shown_change(change).figure, "%");
	case CELL_INTERVAL:
		return interval_words(change);
	default:
		return text_copy(verdict_name(change->verdict));
	}
}

char *other_changes(const struct change *change)
{
	char *words = NULL;

	for (enum metric metric = EVENTS; metric < METRICS; metric++) {
		const double percent = change_on(change, metric);
		/* Nearly every run has a few stalls, and a weighted count mostly follows the plain
		 * one. */
		const double expected = metric == METRIC_WEIGHTED ? change_percent(change) : 0;

		if (metric == change->basis || isnan(percent) ||
		    (metric >= METRIC_NEXT_LINE && metric <= METRIC_LAST_LINE) ||
		    (metric == METRIC_ALL_WORK && fabs(percent - change_percent(change)) <=
							  METRIC_TABLE[metric].margin_percent) ||
		    (METRIC_TABLE[metric].authority != MAY_SAY_SAME &&
		     !METRIC_TABLE[metric].is_required &&
		     fabs(percent - expected) <= change->margin_percent))
			continue;
		join_onto(&words, ", ",
			  metric == METRIC_RATE && unit_is_cost(change->unit)
				  ? "classic time"
				  : METRIC_TABLE[metric].words);
		join_take(&words, " ", short_percent(shown_percent(change->unit, percent), "%"));
		if (change_own_metric(change) == METRIC_P50)
			join_take(&words, " ",
				  text_format("(%s)",
					      verdict_name(change_verdict_on(change, metric))));
	}
	return words;
}

static char *usual_title(const struct comparison *comparison, const struct run *run)
{
	const char *const inputs = run_fact(run, BUILD_INPUTS_FACT);
	const bool by_target = comparison->pairing->is_paired ||
			       comparison->pairing->varies_boots ||
			       (comparison->guests && run->label == NULL);

	if (inputs != NULL && strrchr(inputs, ' ') != NULL)
		return text_format("commit %.12s", strrchr(inputs, ' ') + 1);
	return text_copy(by_target && run->target != NULL ? run->target : run_title(run));
}

char *side_title(const struct comparison *comparison, int side)
{
	const struct run *const own = comparison->sides[side].runs[0];
	const struct run *const other = comparison->sides[side == OLD ? NEW : OLD].runs[0];
	char *title = usual_title(comparison, own);
	char *const others = usual_title(comparison, other);

	if (text_equal(title, others) && own->label != NULL &&
	    !text_equal(own->label, other->label))
		join_take(&title, " ", text_format("(%s)", own->label));
	else if (text_equal(title, others) && own->pair.id == 0 &&
		 !text_equal(own->path, other->path))
		join_take(&title, " ", text_format("(%s)", own->path));
	free(others);
	return title;
}

char *side_sentence(const struct comparison *comparison, int side)
{
	const struct run_set *const set = &comparison->sides[side];
	char *const title = side_title(comparison, side);
	char *const kernel = set_fact(set, "kernel");
	const size_t boots = set_boot_count(set);
	char *const sentence = text_format(
		"%s: %s, kernel %s, %zu run%s in %zu boot%s", side_name(side), title, kernel,
		set->count, set->count == 1 ? "" : "s", boots, boots == 1 ? "" : "s");

	free(title);
	free(kernel);
	return sentence;
}

static char *method_words(const struct comparison *comparison)
{
	const char *const name = comparison->pairing->name != NULL ? comparison->pairing->name
								   : comparison->kind.figures;
	size_t hosts = 0;

	for (size_t i = 0; i < comparison->host_count; i++)
		hosts += !comparison->hosts[i].left_out;
	if (hosts > 0)
		return text_format("%zu host%s, %s", hosts, hosts == 1 ? "" : "s", name);
	return text_copy(name);
}

char *verdict_sentence(const struct comparison *comparison)
{
	const double narrowest = comparison->narrowest_margin;
	const double widest = comparison->widest_margin;
	const char *const verdict = verdict_name(comparison->verdict);
	char *const method = method_words(comparison);
	char *const sentence =
		narrowest < widest
			? text_format("Verdict: %s (margins %g%% to %g%%, %s)", verdict, narrowest,
				      widest, method)
			: text_format("Verdict: %s (margin %g%%, %s)", verdict, widest, method);

	free(method);
	return sentence;
}

char *standing_sentence(const struct comparison *comparison)
{
	const struct run *const last = comparison->sides[OLD].runs[0];
	const bool has_others = last->test_count != comparison->sides[NEW].runs[0]->test_count;
	char *sentence = text_format("%s (%s)", verdict_name(comparison->verdict), run_title(last));

	for (const struct change *change = comparison->changes;
	     change < comparison->changes + comparison->change_count; change++) {
		if (!text_equal(change->test, INDEX_ROW))
			continue;

		join_take(&sentence, "; ",
			  text_format("score %+.1f%% with %" PRIu64 " %s",
				      change_on(change, METRIC_RATE), change->copies,
				      copies_word(change->copies)));
		if (!isnan(change_on(change, METRIC_CYCLES)))
			join_take(
				&sentence, " ",
				text_format("(%+.1f%% per GHz)", change_on(change, METRIC_CYCLES)));
		if (has_others)
			join_onto(&sentence, ", ", "over the tests that both have");
	}
	join_onto(&sentence, "", ".");
	return sentence;
}

char *warnings_text(const struct comparison *comparison)
{
	struct words warnings = notes_words(&comparison->warnings);
	char *const text = words_list(&warnings, " ");

	words_free(&warnings);
	return text;
}

char *options_sentence(const struct comparison *comparison, enum detail detail)
{
	enum { MOST_NAMED = 12 };
	struct words items = {0};

	if (comparison->option_count == 0)
		return NULL;
	for (size_t i = 0;
	     i < comparison->option_count && (i < MOST_NAMED || detail == DETAIL_FULL); i++)
		words_take(&items, text_format("%s %s to %s", comparison->options[i].name,
					       comparison->options[i].values[OLD],
					       comparison->options[i].values[NEW]));
	if (items.count < comparison->option_count)
		words_take(&items, text_format("and %zu more (-v shows all)",
					       comparison->option_count - items.count));

	char *const list = words_list(&items, ", ");
	char *const sentence = text_format("The configurations differ: %s.", list);

	words_free(&items);
	free(list);
	return sentence;
}

struct words comparison_remarks(const struct comparison *comparison, enum detail detail)
{
	struct words warnings = notes_words(&comparison->warnings);
	struct words notes = notes_words(&comparison->notes);
	char *const coverage = coverage_sentence(&comparison->coverage, detail);
	struct words remarks = {0};

	for (size_t i = 0; i < warnings.count; i++)
		words_take(&remarks, text_format(WARNING_LEAD "%s", warnings.list[i]));
	if (coverage != NULL)
		words_take(&remarks, coverage);
	for (size_t i = 0; i < comparison->difference_count; i++) {
		const struct difference *const difference = &comparison->differences[i];

		words_take(&remarks,
			   text_format("%s differs: old \"%s\", new \"%s\"", difference->name,
				       difference->values[OLD], difference->values[NEW]));
	}
	if (comparison->option_count > 0)
		words_take(&remarks, options_sentence(comparison, detail));
	for (size_t i = 0; i < notes.count; i++)
		words_add(&remarks, notes.list[i]);
	words_free(&warnings);
	words_free(&notes);
	return remarks;
}
