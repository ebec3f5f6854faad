#include "stats/student.h"

#include <math.h>

enum { FEWEST_TERMS = 30, MOST_TERMS = 400, BISECTIONS = 44 };

/* Beyond this t is normal to five digits, and the continued fraction grows slow. */
static const double MOST_FREEDOM = 1e6;

/* The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22), summed from
 * the far end. It converges quickly for x below (a + 1) / (a + b + 2). */
static double beta_below_mean(double x, double a, double b)
{
	double tail = 1;

	for (int term = (int)fmin(FEWEST_TERMS + 4 * sqrt(a + b), MOST_TERMS); term > 0; term--) {
		const double m = floor(term / 2.0);
		const double factor = term % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m);

		tail = 1 + factor * x / ((a + term - 1) * (a + term)) / tail;
	}
	return exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / a / tail;
}

static double two_tails(double t, double df)
{
	const double a = df / 2;
	const double x = df / (df + t * t);

	return x < (a + 1) / (a + 2.5) ? beta_below_mean(x, a, 0.5)
				       : 1 - beta_below_mean(t * t / (df + t * t), 0.5, a);
}

double student_critical(double alpha, double df)
{
	/* Over the logarithm of t, which at one degree of freedom can be huge. */
	double low = -10;
	double high = 40;

	for (int step = 0; step < BISECTIONS; step++) {
		const double middle = (low + high) / 2;

		if (two_tails(exp(middle), fmin(df, MOST_FREEDOM)) > alpha)
			low = middle;
		else
			high = middle;
	}
	return exp(high);
}
