#include "model/run/reader.h"

#include <math.h>
#include <stdlib.h>

/* A level is at least this much slower than the one before, and flat within the second figure. */
static const double STEP = 2;
static const double FLAT = 1.3;

static const double SMALLEST_L1_BYTES = 8 << 10;
static const double ASSUMED_CACHE_BYTES = 32 << 20;

struct point {
	const struct test *test;
	double bytes;
	double best_time; /* noise only adds, so the best sample shows the shape */
};

static int by_size(const void *left, const void *right)
{
	return test_order(((const struct point *)left)->test, ((const struct point *)right)->test);
}

static size_t gather_points(const struct run *run, const struct section *section,
			    struct point *points)
{
	size_t count = 0;

	for (size_t i = 0; i < run->test_count; i++) {
		const struct test *const test = &run->tests[i];
		const struct series *const series =
			measured_series(run, test->name, section->copies);
		double best_rate = 0;

		if (series == NULL || !is_of_program(test->name, CURVE_PROGRAM) ||
		    test_point_bytes(test) == 0)
			continue;
		for (size_t j = 0; j < series->sample_count; j++)
			best_rate = fmax(best_rate, sample_speed(series, j));
		points[count++] = (struct point){test, test_point_bytes(test), 1 / best_rate};
	}
	qsort(points, count, sizeof *points, by_size);
	return count;
}

/* The second point of the plateau, since the first may still hit the level before. */
static const struct test *second_level(const struct point *points, size_t count)
{
	for (size_t i = 1; i + 1 < count; i++)
		if (points[i].best_time > STEP * points[0].best_time &&
		    points[i + 1].best_time < FLAT * points[i].best_time &&
		    STEP * points[i + 1].best_time < points[count - 1].best_time)
			return points[i + 1].test;
	return NULL;
}

const struct test *curve_level(const struct run *run, const struct section *section,
			       enum derivation_method level, const char **reason)
{
	struct point *const points = allocate(run->test_count, sizeof *points);
	const size_t count = gather_points(run, section, points);
	const double known_cache = run_number(run, "cache_bytes");
	const struct test *found = NULL;

	if (count > 0 && level == LAST_LEVEL) {
		*reason = "the curve does not reach twice the size of the last cache";
		if (points[count - 1].bytes >=
		    2 * (isnan(known_cache) ? ASSUMED_CACHE_BYTES : known_cache))
			found = points[count - 1].test;
	} else if (count > 0 && points[0].bytes > SMALLEST_L1_BYTES) {
		*reason = "the curve does not begin inside the first cache";
	} else if (count > 0) {
		*reason = "the curve shows no second plateau";
		found = level == FIRST_LEVEL ? points[0].test : second_level(points, count);
	}
	free(points);
	return found;
}
