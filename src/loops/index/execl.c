/* A process replaces itself with its own image: loading an ELF file, tearing down the old address
 * space, and dynamic linking. execl never returns, so that process is a helper (execl.image.c),
 * which is told over a pipe how many times to do it. */
#include "loop.h"

#define IMAGE "./execl-image"

static int requests[2];
static int answers[2];
static pid_t helper;

static _Noreturn void become_image(void)
{
	/* A relative name keeps the length of the installation's path out of the figure. */
	must(chdir(loop_folder()), "chdir");
	must(access(IMAGE, X_OK), IMAGE);
	must(dup2(requests[0], STDIN_FILENO), "dup2");
	must(dup2(answers[1], STDOUT_FILENO), "dup2");
	must(close(requests[0]), "close");
	must(close(answers[1]), "close");
	execle(IMAGE, IMAGE, "0", (char *)NULL, LOOP_ENVIRONMENT);
	_exit(write(STDOUT_FILENO, &errno, sizeof errno) < 0 ? 2 : 1);
}

static void await_answer(void)
{
	int error = 0;

	if (read(answers[0], &error, sizeof error) != sizeof error) {
		must_reap(helper, IMAGE);
		loop_fail(IMAGE " ended early");
	}
	if (error != 0)
		loop_fail_call("execl", error);
}

static void set_up(void)
{
	must(pipe(requests), "pipe");
	must(pipe(answers), "pipe");
	helper = must(fork(), "fork");
	must(close(requests[helper == 0 ? 1 : 0]), "close");
	must(close(answers[helper == 0 ? 0 : 1]), "close");
	if (helper == 0)
		become_image();
	await_answer();
}

static void run(uint64_t loops)
{
	must_move(write(requests[1], &loops, sizeof loops), sizeof loops, "write to " IMAGE);
	await_answer();
}

static void tear_down(void)
{
	must(close(requests[1]), "close");
	must_reap(helper, IMAGE);
}

const struct loop LOOP = {
	.name = "execl",
	.suite = "index",
	.label = "Execl Throughput",
	.unit = "lps",
	.summary = "a process replaces itself with its own image",
	.version = 1,
	.slice_ms = 50,
	.counted_loops = 20,
	.counted_margin_permille = 20,
	.batch_us = 40000,
	.set_up = set_up,
	.run = run,
	.tear_down = tear_down,
};
