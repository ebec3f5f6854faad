/* stopwatch COPIES COMMAND...: runs copies of a command at once, with their output on standard
 * error, and prints the seconds until the last has ended and the largest process's kB. */
#include "base/base.h"
#include "base/clock.h"
#include "base/number.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words)
{
	uint64_t copies = 0;
	int status = 0;
	struct rusage usage;

	if (count < 3 || !parse_whole(words[1], &copies))
		die("usage: stopwatch COPIES COMMAND...");

	const uint64_t began = clock_now_ns();

	/* Plain forks: waiting for each exec would stagger the copies. */
	for (; copies > 0; copies--) {
		const pid_t child = fork();

		if (child == 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
			execvp(words[2], &words[2]);
		if (child <= 0)
			die("cannot run %s", words[2]);
	}
	while (wait(&status) > 0)
		if (status != 0)
			die("%s failed", words[2]);

	const double seconds = (double)(clock_now_ns() - began) / (double)NS_PER_SECOND;

	getrusage(RUSAGE_CHILDREN, &usage);
	printf("%.6f %ld\n", seconds, usage.ru_maxrss);
	return 0;
}
