#include "judge/profile.h"

#include "base/text.h"
#include "judge/analyse/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ENOUGH_SAMPLES = 1000, NOTABLE_PERCENT = 10 };
/* With two, several of a hundred unchanged functions would stand out. */
enum { STANDARD_ERRORS = 3 };

struct profile_report profile_of_counts(const struct run *run, const char *test)
{
	struct profile_report report = {test, .run = run};

	if (counted_tree(run, test) != NULL)
		report.explanation = explain_trees(NULL, counted_tree(run, test));
	note_on_counting(&report.notes, run);
	note(&report.notes, (struct note){NOTE_KIND_CAVEAT, .detail = run->kind.caveat});
	return report;
}

static bool is_notable(uint64_t part, uint64_t whole)
{
	return 100 * part > NOTABLE_PERCENT * whole;
}

static void add_side(struct profile_report *report, int side, const struct profile *profile)
{
	const struct call_tree *const tree = &profile->tree;
	const char *const name = report->sampled[OLD] != NULL ? side_name(side) : NULL;
	const uint64_t samples = profile_samples(profile);
	const uint64_t in_kernel = samples - profile->user_samples;

	report->times[SYSTEM_PART].own[side] = call_tree_per_loop(tree, in_kernel);
	report->times[USER_PART].own[side] = call_tree_per_loop(tree, profile->user_samples);
	report->times[CPU_PART].own[side] = call_tree_per_loop(tree, samples);
	report->times[ELAPSED_PART].own[side] = (double)profile->elapsed_ns / (double)tree->loops;
	if (samples < ENOUGH_SAMPLES)
		note(&report->notes,
		     (struct note){NOTE_FEW_SAMPLES, .side = name, .figures = {(double)samples}});
	if (is_notable(profile->other_samples, samples))
		note(&report->notes,
		     (struct note){
			     NOTE_OTHER_PROCESSES, .side = name,
			     .figures = {100 * (double)profile->other_samples / (double)samples}});
	for (size_t i = 1; i < tree->count; i++)
		if (text_equal(tree->calls[i].name, UNKNOWN_FUNCTION) &&
		    is_notable(tree->calls[i].count, in_kernel))
			note(&report->notes, (struct note){NOTE_UNNAMED_ADDRESSES, .side = name});
	if (name == NULL && is_notable(profile->user_samples, samples) &&
	    is_notable(in_kernel, samples))
		note(&report->notes, (struct note){.kind = NOTE_USER_TIME});
}

/* Without .isra.0, .cold and their kin, which come and go from build to build. */
static struct call_tree with_source_names(const struct call_tree *flat)
{
	struct call_tree tree = {.loops = flat->loops, .period_ns = flat->period_ns};

	for (size_t i = 1; i < flat->count; i++) {
		const char *const symbol = flat->calls[i].name;
		const size_t dots = strspn(symbol, ".");
		char *const name =
			text_format("%.*s", (int)(dots + strcspn(symbol + dots, ".")), symbol);
		const size_t call = call_tree_child(&tree, CALL_ROOT, name);

		tree.calls[call].count += flat->calls[i].count;
		free(name);
	}
	return tree;
}

/* Of two Poisson counts with one pooled time a loop, which holds for a count of 0 too. */
static void add_error(struct function_count *function, const struct call_tree trees[SIDES])
{
	function->noise =
		STANDARD_ERRORS * sqrt(function->own[OLD] * call_tree_per_loop(&trees[NEW], 1) +
				       function->own[NEW] * call_tree_per_loop(&trees[OLD], 1));
}

static int by_falling_gain(const void *left, const void *right)
{
	const struct function_count *const first = left;
	const struct function_count *const second = right;
	const double gap = difference_of(first->own) - difference_of(second->own);

	return gap != 0 ? (gap < 0) - (gap > 0) : strcmp(first->name, second->name);
}

static void add_difference(struct profile_report *report, const struct profile *old,
			   const struct profile *new)
{
	struct call_tree trees[SIDES] = {with_source_names(&old->tree),
					 with_source_names(&new->tree)};
	struct explanation *const explanation = &report->explanation;

	*explanation = explain_trees(&trees[OLD], &trees[NEW]);
	for (size_t i = 0; i < explanation->function_count; i++)
		add_error(&explanation->functions[i], trees);
	for (size_t part = 0; part < ELAPSED_PART; part++)
		add_error(&report->times[part], trees);
	if (explanation->function_count > 0)
		qsort(explanation->functions, explanation->function_count,
		      sizeof *explanation->functions, by_falling_gain);
	note(&report->notes, (struct note){.kind = NOTE_NO_VERDICT});
	call_tree_free(&trees[OLD]);
	call_tree_free(&trees[NEW]);
}

struct profile_report profile_of_samples(const struct profile *old, const struct profile *new,
					 struct error *error)
{
	struct profile_report report = {new->test, .sampled = {old, new},
					.times[ELAPSED_PART].noise = NAN};

	if (old == NULL) {
		add_side(&report, NEW, new);
		report.explanation = explain_trees(NULL, &new->tree);
		explanation_part_namesakes(&report.explanation, &new->tree);
		return report;
	}
	if (!text_equal(old->test, new->test))
		error_set(error, "%s is a profile of %s, and %s of %s (compare two of one test)",
			  old->path, old->test, new->path, new->test);
	if (old->version != new->version && old->version > 0 && new->version > 0)
		error_set(error,
			  "%s does other work in version %" PRIu64 " than in %" PRIu64
			  " (take both profiles with one kindex)",
			  old->test, new->version, old->version);
	if (facts_differ("cpu_model", old->cpu_model, new->cpu_model))
		note(&report.notes, (struct note){NOTE_PROFILED_CPUS, .subject = old->cpu_model,
						  .detail = new->cpu_model});
	add_side(&report, OLD, old);
	add_side(&report, NEW, new);
	add_difference(&report, old, new);
	return report;
}

void profile_report_free(struct profile_report *report)
{
	explanation_free(&report->explanation);
	notes_free(&report->notes);
}
