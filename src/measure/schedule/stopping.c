/* Keeps the differences between two sides, and asks the stopping rule about them. */
#include "measure/schedule/internal.h"

#include "stats/interval.h"

#include <math.h>

/* As the comparison will count its rows: each test and the index, at each copy count. */
static size_t row_count(const struct rounds *rounds)
{
	const struct catalog *const catalog = &rounds->sides[0].catalog;
	size_t rows = catalog->count + 1;

	for (size_t i = 0; i < DERIVATION_COUNT; i++)
		rows += catalog_yields(catalog, &DERIVATIONS[i]);
	return rows * rounds->section_count;
}

static void add_time(struct moments *differences, double old_ns, double new_ns)
{
	if (old_ns > 0 && new_ns > 0)
		moments_add(differences, log(old_ns / new_ns));
}

/* Of the last sample; 0 if the overhead is not measured. */
static double net_ns(const struct side *side, size_t test, const struct derivation *derivation)
{
	const struct side_test *const overhead = side_find_test(side, derivation->inputs[1]);

	if (overhead == NULL || overhead->now.failed)
		return 0;
	return net_switch_ns(derivation, 1 / side->tests[test].now.rate, 1 / overhead->now.rate);
}

static void add_sample(struct standing *standing, const struct side sides[2], size_t test)
{
	const struct side_test *const old = &sides[0].tests[test];
	const struct side_test *const new = &sides[1].tests[test];

	moments_add(&standing->differences[FIGURE_RATE], log(new->now.rate / old->now.rate));
	if (old->is_command) {
		add_time(&standing->differences[FIGURE_USER], old->now.user_ns, new->now.user_ns);
		add_time(&standing->differences[FIGURE_SYSTEM], old->now.system_ns,
			 new->now.system_ns);
	}
	for (size_t i = 0; i < DERIVATION_COUNT; i++)
		if (DERIVATIONS[i].method == NET_SWITCH &&
		    is_of_program(old->name, DERIVATIONS[i].inputs[0]))
			add_time(&standing->differences[FIGURE_NET],
				 net_ns(&sides[0], test, &DERIVATIONS[i]),
				 net_ns(&sides[1], test, &DERIVATIONS[i]));
}

static void look(struct standing *standing, uint64_t first_look, size_t rows,
		 const struct alternation *alternation)
{

	standing->decided = true;
	for (int figure = 0; figure < FIGURES; figure++) {
		/* A time that was zero once gets no row. */
		if (standing->differences[figure].count < standing->differences[FIGURE_RATE].count)
			continue;

		const enum decision decision =
			alternation->decide(&standing->differences[figure], first_look, rows,
					    alternation->threshold_percent);

		standing->decided &= decision != UNDECIDED;
		standing->decides_all |= decision == DECIDED_FOR_ALL;
	}
}

/* A net figure is made sample by sample, so what it subtracts runs as long as the other input. */
static bool is_still_needed(const struct standing *standings, const struct rounds *rounds,
			    size_t test)
{
	const struct side *const side = &rounds->sides[0];

	for (size_t i = 0; i < DERIVATION_COUNT; i++) {
		const struct side_test *const gross =
			side_find_test(side, DERIVATIONS[i].inputs[0]);

		if (gross != NULL &&
		    is_of_program(side->tests[test].name, DERIVATIONS[i].inputs[1]) &&
		    !standings[gross - side->tests].decided &&
		    rounds_is_running(rounds, (size_t)(gross - side->tests)))
			return true;
	}
	return false;
}

bool standings_update(struct standing *standings, struct rounds *rounds,
		      const struct alternation *alternation)
{
	const struct side *const sides = rounds->sides;
	bool undecided = false;
	bool found = false;

	for (size_t i = 0; i < sides[0].catalog.count; i++) {
		if (!rounds_is_running(rounds, i))
			continue;
		add_sample(&standings[i], sides, i);
		if (is_look(rounds->round, sides[0].tests[i].pace.samples))
			look(&standings[i], sides[0].tests[i].pace.samples, row_count(rounds),
			     alternation);
	}
	for (size_t i = 0; i < sides[0].catalog.count; i++) {
		rounds->turns[i].retired =
			standings[i].decided && !is_still_needed(standings, rounds, i);
		undecided |= rounds_is_running(rounds, i);
		found |= standings[i].decides_all;
	}
	return undecided && (!found || rounds->round < rounds_needed(rounds));
}
