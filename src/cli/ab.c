#include "cli/duel.h"

int command_ab(const struct job *job)
{
	if (job->options->settings.name_count < SIDES)
		die("ab takes two targets, such as: ab local 'wrap:taskset -c 0'");

	struct duel *const duel = duel_prepare(job);

	duel_measure(duel);

	const int judged =
		duel->cannot_be_judged ? EXIT_TROUBLE : print_comparison(duel->runs, job);
	const int status = duel->troubled ? EXIT_TROUBLE : judged;

	duel_free(duel);
	return status;
}
