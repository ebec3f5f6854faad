/* When `ab` and `bisect` may stop, by the interval that later gives their verdict. */
#include "judge/compare/comparison.h"

enum decision decide_verdict(const struct moments *differences, uint64_t first_look, size_t rows,
			     double margin_percent)
{
	const struct interval interval =
		sequential_interval(differences, first_look, FAMILY_ALPHA / (double)rows);

	return verdict_on(interval, margin_percent) == VERDICT_INCONCLUSIVE ? UNDECIDED : DECIDED;
}

enum decision decide_blame(const struct moments *differences, uint64_t first_look, size_t rows,
			   double loss_percent)
{
	static const enum decision DECISIONS[] = {
		[BLAME_GOOD] = DECIDED, [BLAME_OPEN] = UNDECIDED, [BLAME_BAD] = DECIDED_FOR_ALL};
	const struct interval interval =
		sequential_interval(differences, first_look, FAMILY_ALPHA / (double)rows);

	return DECISIONS[blame_on(interval, loss_percent)];
}
