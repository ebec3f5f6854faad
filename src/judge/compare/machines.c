#include "judge/compare/internal.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* Start-up services and deferred kernel work have usually finished by then. */
static const double SETTLED_UPTIME_S = 120;

static const struct difference *find_difference(const struct comparison *comparison,
						const char *name)
{
	for (size_t i = 0; i < comparison->difference_count; i++)
		if (text_equal(comparison->differences[i].name, name))
			return &comparison->differences[i];
	return NULL;
}

/* An older kindex lacks these, and a text report nearly all. That is no difference. */
static bool is_unrecorded(const struct comparison *comparison, const char *name)
{
	static const char *const LATER_FACTS[] = {
		"cache_bytes",   FILE_SYSTEM_FACT, "libc_entry", "gettimeofday", CORE_KIND_FACT,
		MULTIPLY_FACT,   SHELL_FACT,       LOCALE_FACT,  NO_PLUGIN_FACT, SETTLED_FACT,
		CLOCK_STEP_FACT, TAINT_FACT,       CGROUPS_FACT, TMP_SYSTEM_FACT};
	bool is_optional = !comparison->kind.has_samples;

	for (size_t i = 0; i < COUNT_OF(LATER_FACTS); i++)
		is_optional |= text_equal(name, LATER_FACTS[i]);
	for (int side = OLD; is_optional && side < SIDES; side++)
		for (size_t i = 0; i < comparison->sides[side].count; i++)
			if (run_fact(comparison->sides[side].runs[i], name) == NULL)
				return true;
	return false;
}

static void compare_fact(struct comparison *comparison, const char *name)
{
	if (is_unrecorded(comparison, name))
		return;
	/* These differ between any two boots, tell a reader nothing, or have a warning of their
	 * own. */
	if (text_equal(name, IMAGE_FACT) || text_equal(name, BUILD_INPUTS_FACT) ||
	    text_equal(name, DEBUG_FACT) || text_equal(name, "boot_id") ||
	    text_equal(name, "uptime_s") || text_equal(name, "users") || text_equal(name, "date") ||
	    text_equal(name, "uname") || find_difference(comparison, name) != NULL)
		return;
	if (!comparison->kind.has_real_cpu && text_equal(name, MULTIPLY_FACT))
		return;
	if (comparison->host_count > 0 && (text_equal(name, "host") || text_equal(name, "node")))
		return;

	char *const old = set_fact(&comparison->sides[OLD], name);
	char *const new = set_fact(&comparison->sides[NEW], name);

	if (!text_equal(old, new)) {
		*APPEND(comparison->differences, comparison->difference_count) =
			(struct difference){name, {old, new}};
		return;
	}
	free(old);
	free(new);
}

static void warn_about_side(struct comparison *comparison, int side)
{
	const struct run_set *const set = &comparison->sides[side];

	for (size_t i = 0; i < set->count; i++)
		if (!run_is_of_guest(set->runs[i]) &&
		    !text_equal(run_fact(set->runs[i], SETTLED_FACT), SETTLED_IDLE) &&
		    run_number(set->runs[i], "uptime_s") < SETTLED_UPTIME_S)
			note(&comparison->warnings,
			     (struct note){NOTE_EARLY_AFTER_BOOT, .side = side_name(side),
					   .figures = {SETTLED_UPTIME_S}});
}

static bool measured_alike(const struct run *left, const struct run *right)
{
	for (size_t i = 0; i < left->test_count; i++) {
		const struct test *const other = run_test(right, left->tests[i].name);

		if (other != NULL && other->sample_ns != left->tests[i].sample_ns)
			return false;
		/* Releases differ in how long a test's own slices are. A slow loop stretches them
		 * too. */
		const struct series *const first = run_series(left, left->tests[i].name, 1);
		const struct series *const second = run_series(right, left->tests[i].name, 1);

		if (first != NULL && second != NULL && left->format != right->format &&
		    fabs(log2((double)first->slice_ns / (double)second->slice_ns)) > 1)
			return false;
	}
	return left->slice_ns == right->slice_ns &&
	       (is_count(&left->kind) || (left->pair.id == 0) == (right->pair.id == 0));
}

static void warn_about_method(struct comparison *comparison)
{
	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < comparison->sides[side].count; i++)
			if (!measured_alike(comparison->sides[OLD].runs[0],
					    comparison->sides[side].runs[i]))
				note(&comparison->warnings, (struct note){.kind = NOTE_OTHER_PACE});
}

static bool refuse_kinds(struct comparison *comparison, const struct run_kind *first,
			 const struct run_kind *second)
{
	const struct mismatch mismatch = kinds_mismatch(first, second);

	note(&comparison->warnings,
	     (struct note){NOTE_UNLIKE_FIGURES, .subject = mismatch.special,
			   .detail = mismatch.usual, .option = mismatch.option});
	return false;
}

static void compare_methods(struct comparison *comparison, const struct run *run)
{
	const char *const first = comparison->sides[OLD].runs[0]->method;

	if (text_equal(first, run->method))
		return;
	note(&comparison->warnings,
	     (struct note){NOTE_OTHER_METHODS, .subject = first, .detail = run->method});
}

bool compare_kinds(struct comparison *comparison)
{
	const struct run_kind *const first = &comparison->sides[OLD].runs[0]->kind;
	bool has_samples = true;
	bool mixes_cpus = false;

	comparison->kind = *first;
	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < comparison->sides[side].count; i++) {
			const struct run *const run = comparison->sides[side].runs[i];

			if (!kinds_compare(first, &run->kind))
				return refuse_kinds(comparison, first, &run->kind);
			if (run->kind.boot_spread > comparison->kind.boot_spread)
				comparison->kind = run->kind;
			has_samples &= run->kind.has_samples;
			mixes_cpus |= run->kind.has_real_cpu != first->has_real_cpu;
			comparison->guests |= run_is_of_guest(run);
			note_on_counting(&comparison->notes, run);
			compare_methods(comparison, run);
		}
	}
	comparison->kind.has_samples = has_samples;
	if (mixes_cpus)
		note(&comparison->warnings, (struct note){.kind = NOTE_NATIVE_AND_EMULATED});
	if (comparison->kind.caveat != NULL)
		note(&comparison->notes,
		     (struct note){NOTE_KIND_CAVEAT, .detail = comparison->kind.caveat});
	return true;
}

void compare_machines(struct comparison *comparison, const struct compare_options *options)
{
	compare_fact(comparison, TARGET_FACT);
	for (int side = OLD; side < SIDES; side++) {
		const struct run *const run = comparison->sides[side].runs[0];

		for (size_t i = 0; i < run->fact_count; i++)
			compare_fact(comparison, run->facts[i].name);
		warn_about_side(comparison, side);
	}
	if (!comparison->kind.has_samples) {
		warn_about_imports(comparison);
		return;
	}
	kernels_compare(comparison, options->same_kernel);
	warn_about_method(comparison);
	if (find_difference(comparison, CGROUPS_FACT) != NULL)
		note(&comparison->warnings, (struct note){.kind = NOTE_OTHER_CGROUPS});
	if (run_fact(comparison->sides[OLD].runs[0], "command") != NULL &&
	    run_fact(comparison->sides[NEW].runs[0], "command") != NULL &&
	    (find_difference(comparison, "command") != NULL ||
	     find_difference(comparison, OPERATIONS_FACT) != NULL ||
	     find_difference(comparison, "prepare") != NULL))
		note(&comparison->warnings, (struct note){.kind = NOTE_OTHER_COMMANDS});
	else if (find_difference(comparison, "prepare") != NULL)
		note(&comparison->warnings, (struct note){.kind = NOTE_OTHER_PREPARATION});

	bool other_cpus = comparison->host_count == 0 && have_other_cpus(comparison->sides);

	for (size_t i = 0; i < comparison->host_count; i++)
		other_cpus |= !comparison->hosts[i].left_out &&
			      have_other_cpus(comparison->hosts[i].sides);
	if (other_cpus && !options->across_machines)
		note(&comparison->warnings, (struct note){.kind = NOTE_OTHER_CPUS});
}
