#include "judge/compare/internal.h"

#include "base/text.h"

static const char *fact_of(const struct run *run, const char *name)
{
	const char *const value = text_equal(name, TARGET_FACT) ? run->target : run_fact(run, name);

	return value != NULL ? value : "unknown";
}

static struct words distinct_values(const struct run_set *set, const char *name)
{
	struct words values = {0};

	for (size_t i = 0; i < set->count; i++)
		words_add(&values, fact_of(set->runs[i], name));
	words_sort_unique(&values);
	return values;
}

char *set_fact(const struct run_set *set, const char *name)
{
	struct words values = distinct_values(set, name);
	char *const list = words_list(&values, " / ");

	words_free(&values);
	return list;
}

size_t set_boot_count(const struct run_set *set)
{
	struct words values = distinct_values(set, "boot_id");
	const size_t count = values.count;

	words_free(&values);
	return count;
}

bool differ_in(const struct run *old, const struct run *new, const char *name)
{
	return facts_differ(name, run_fact(old, name), run_fact(new, name));
}

bool sides_differ_in(const struct run_set sides[SIDES], const char *name)
{
	const char *first = NULL;

	for (int side = OLD; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].count; i++) {
			const char *const own = run_fact(sides[side].runs[i], name);

			if (facts_differ(name, first, own))
				return true;
			first = fact_is_known(first) ? first : own;
		}
	}
	return false;
}

bool have_other_cpus(const struct run_set sides[SIDES])
{
	return sides_differ_in(sides, "cpu_model") || sides_differ_in(sides, "architecture") ||
	       sides_differ_in(sides, "host_cpu_model");
}

bool are_of_one_boot(const struct run_set sides[SIDES])
{
	const uint64_t boot = run_boot(sides[OLD].runs[0]);

	for (int side = OLD; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].count; i++)
			if (run_boot(sides[side].runs[i]) != boot)
				return false;
	return boot != 0;
}
