/* The image that `execl` runs again and again, counting down in its argument. At zero it answers
 * on standard output and reads the next count from standard input.
 *
 * This file is frozen: its size and the libc functions that it binds are the workload. It links
 * nothing of kindex, and matches the classic image's 11 kB of text and 9 kB of bss. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

const char TEXT_BALLAST[9200] = {1};
char bss_ballast[9200];

static int answer(int error)
{
	return write(STDOUT_FILENO, &error, sizeof error) == sizeof error;
}

int main(int count, char **words)
{
	uint64_t left = 0;
	char next[24];

	/* NOLINTNEXTLINE(cert-err34-c): the classic image pays for scanf too */
	if (count != 2 || sscanf(words[1], "%" SCNu64, &left) != 1)
		return 2;
	while (left == 0)
		if (!answer(0) || read(STDIN_FILENO, &left, sizeof left) != sizeof left)
			return 0;
	snprintf(next, sizeof next, "%" PRIu64, left - 1);
	execl(words[0], words[0], next, (char *)NULL);
	answer(errno);
	return 2;
}
