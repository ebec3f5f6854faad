/* Whether each side is one sound kernel, and how the two were built. */
#include "judge/compare/internal.h"

#include "base/text.h"
#include "model/splat.h"

#include <stdlib.h>
#include <string.h>

static const char *const BUILD_FACTS[] = {"kernel_build_id", "kernel", "kernel_version",
					  IMAGE_FACT};

static bool has_early_splat(const struct run_set *set, const char *splat)
{
	for (size_t i = 0; i < set->count; i++)
		if (splats_have(&set->runs[i]->early_splats, 0, splat))
			return true;
	return false;
}

/* Each boot of a broken kernel reports the same, with other numbers. */
static bool is_told(const struct notes *warnings, struct note splat)
{
	for (const struct note *told = warnings->items; told < warnings->items + warnings->count;
	     told++)
		if (told->kind == splat.kind && text_equal(told->side, splat.side) &&
		    splats_are_alike(told->detail, splat.detail))
			return true;
	return false;
}

static void tell_splat(struct comparison *comparison, enum note_kind kind, int side,
		       const char *text)
{
	const struct note splat = {kind, .detail = text,
				   .side = kind == NOTE_SPLAT_ON_BOTH ? NULL : side_name(side)};

	if (!is_told(&comparison->warnings, splat))
		note(&comparison->warnings, splat);
}

/* What a machine had logged before its old run may be weeks old, and nothing of the kernel's. */
static enum note_kind early_splat_kind(const struct run_set sides[SIDES], int side,
				       const struct run *run, const char *splat)
{
	if (has_early_splat(&sides[side == OLD ? NEW : OLD], splat))
		return NOTE_SPLAT_ON_BOTH;
	return side == NEW || run_is_of_guest(run) || run->boot_plan.id != 0 ? NOTE_EARLY_SPLAT
									     : NOTE_STALE_SPLAT;
}

void kernels_find_splats(struct comparison *comparison, const struct run_set sides[SIDES])
{
	for (int side = NEW; side >= OLD; side--) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const struct run *const run = sides[side].runs[i];

			for (size_t j = 0; j < run->splats.count; j++)
				tell_splat(comparison, NOTE_SPLAT, side, run->splats.list[j]);
			for (size_t j = 0; j < run->early_splats.count; j++)
				tell_splat(comparison,
					   early_splat_kind(sides, side, run,
							    run->early_splats.list[j]),
					   side, run->early_splats.list[j]);
		}
	}
}

bool comparison_has_splat(const struct comparison *comparison, int side)
{
	for (size_t i = 0; i < comparison->warnings.count; i++) {
		const struct note *const warning = &comparison->warnings.items[i];

		if ((warning->kind == NOTE_SPLAT || warning->kind == NOTE_EARLY_SPLAT) &&
		    text_equal(warning->side, side_name(side)))
			return true;
	}
	return false;
}

static bool are_other_builds(const struct run *first, const struct run *second)
{
	/* Two builds of the same inputs differ only by their date and number. */
	if (run_fact(first, BUILD_INPUTS_FACT) != NULL &&
	    run_fact(second, BUILD_INPUTS_FACT) != NULL &&
	    !differ_in(first, second, BUILD_INPUTS_FACT))
		return false;
	for (size_t i = 0; i < COUNT_OF(BUILD_FACTS); i++)
		if (differ_in(first, second, BUILD_FACTS[i]))
			return true;
	return false;
}

/* A boot loader may vary a machine's arguments, but a guest's are the user's. */
static void require_one_build(struct comparison *comparison, const struct run_set *set, int side)
{
	for (size_t i = 1; i < set->count; i++) {
		for (size_t j = 0; j < i; j++) {
			if (!are_other_builds(set->runs[j], set->runs[i]) &&
			    !(run_is_of_guest(set->runs[i]) &&
			      differ_in(set->runs[j], set->runs[i], "boot_arguments")))
				continue;
			note(&comparison->warnings,
			     (struct note){NOTE_MIXED_BUILDS, .subject = set->runs[j]->path,
					   .detail = set->runs[i]->path, .side = side_name(side)});
			return;
		}
	}
}

static bool is_meant_as_one_kernel(const struct comparison *comparison)
{
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < comparison->sides[side].count; i++)
			if (comparison->sides[side].runs[i]->boot_plan.same_kernel)
				return true;
	return false;
}

static void require_two_kernels(struct comparison *comparison, bool same_kernel)
{
	const struct run *const old = comparison->sides[OLD].runs[0];
	const struct run *const new = comparison->sides[NEW].runs[0];

	/* Alternating on one machine, one kernel is the point. */
	if (are_other_builds(old, new) || comparison->pairing->is_paired ||
	    ((comparison->guests || comparison->pairing->varies_boots) &&
	     !text_equal(run_fact(old, "boot_arguments"), run_fact(new, "boot_arguments"))))
		return;
	if (comparison->pairing->varies_boots && !text_equal(old->target, new->target) &&
	    !same_kernel && !is_meant_as_one_kernel(comparison))
		note(&comparison->warnings, (struct note){.kind = NOTE_NOT_SWITCHED});
	else
		note(&comparison->warnings, (struct note){.kind = NOTE_SAME_BUILD});
}

static size_t name_length(const char *option)
{
	return strcspn(option, "=");
}

static int by_name(const void *left, const void *right)
{
	const char *const first = *(char *const *)left;
	const char *const second = *(char *const *)right;
	const size_t shorter =
		name_length(first) < name_length(second) ? name_length(first) : name_length(second);
	const int order = memcmp(first, second, shorter);

	return order != 0 ? order
			  : (name_length(first) > shorter) - (name_length(second) > shorter);
}

static char **sorted_options(const struct words *config)
{
	char **const sorted = memcpy(allocate(config->count + 1, sizeof *sorted), config->list,
				     config->count * sizeof *sorted);

	qsort(sorted, config->count, sizeof *sorted, by_name);
	return sorted;
}

static const char *value_of(const char *option)
{
	return option != NULL ? option + name_length(option) + 1 : "n";
}

static void compare_configs(struct comparison *comparison)
{
	const struct words *const configs[SIDES] = {&comparison->sides[OLD].runs[0]->config,
						    &comparison->sides[NEW].runs[0]->config};

	comparison->knows_configs = configs[OLD]->count > 0 && configs[NEW]->count > 0;
	if (!comparison->knows_configs)
		return;

	char **const sorted[SIDES] = {sorted_options(configs[OLD]), sorted_options(configs[NEW])};

	for (char **old = sorted[OLD], **new = sorted[NEW]; *old != NULL || *new != NULL;) {
		const int order = *old == NULL ? 1 : *new == NULL ? -1 : by_name(old, new);
		const char *const option = order <= 0 ? *old : *new;
		const char *const values[SIDES] = {value_of(order <= 0 ? *old++ : NULL),
						   value_of(order >= 0 ? *new ++ : NULL)};

		if (!text_equal(values[OLD], values[NEW]))
			*APPEND(comparison->options,
				comparison->option_count) = (struct option_change){
				text_format("CONFIG_%.*s", (int)name_length(option), option),
				{text_copy(values[OLD]), text_copy(values[NEW])}};
	}
	free(sorted[OLD]);
	free(sorted[NEW]);
}

void kernels_compare(struct comparison *comparison, bool same_kernel)
{
	for (int side = OLD; side < SIDES; side++) {
		const char *const debug =
			run_fact_or(comparison->sides[side].runs[0], DEBUG_FACT, NO_DEBUG);

		/* The hosts of a fleet need not have one kernel. */
		for (size_t i = 0; i < comparison->host_count; i++)
			require_one_build(comparison, &comparison->hosts[i].sides[side], side);
		if (comparison->host_count == 0)
			require_one_build(comparison, &comparison->sides[side], side);
		if (!text_equal(debug, NO_DEBUG))
			note(&comparison->warnings,
			     (struct note){NOTE_DEBUG_KERNEL, .detail = debug,
					   .side = side_name(side)});
	}
	if (!comparison_is_spoiled(comparison))
		require_two_kernels(comparison, same_kernel);
	compare_configs(comparison);
}
