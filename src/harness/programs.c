#include "harness/programs.h"

#include "base/base.h"
#include "base/child.h"
#include "base/io.h"

#include <sys/stat.h>

static const char *image_name;
static pid_t image_process;
static int requests[2];
static int answers[2];

void require_program(const char *path)
{
	must_or_skip(access(path, X_OK), path);
}

void require_image(const char *image, const char *needs)
{
	struct stat file;

	must(chdir(loop_folder()), "chdir");
	if (stat(image, &file) != 0 || file.st_size == 0)
		loop_skip(text_format("it was built without %s", needs));
}

void run_program(const char *const *words, uint64_t loops)
{
	while (loops-- > 0) {
		const pid_t child = must(fork(), "fork");

		if (child == 0) {
			execve(words[0], (char *const *)words, (char *const *)LOOP_ENVIRONMENT);
			loop_fail_call(words[0], errno);
		}
		must_reap(child, words[0]);
	}
}

void image_start(const char *const *words)
{
	char cause[CAUSE_BYTES];
	int error = 0;

	if (!open_pipe(requests) || !open_pipe(answers))
		loop_fail_call("pipe", errno);
	image_name = words[0];
	image_process = child_start(&(struct child_plan){.words = words,
							 .environment = LOOP_ENVIRONMENT,
							 .input = requests[0],
							 .output = answers[1]},
				    cause);
	if (image_process < 0)
		(errno == EAGAIN ? loop_fail : loop_skip)(cause);
	must(close(requests[0]), "close");
	must(close(answers[1]), "close");
	if (!read_all(answers[0], &error, sizeof error)) {
		cause_of_exit(cause, image_name, child_wait(image_process));
		loop_skip(text_format("it cannot start on this machine: %s", cause));
	}
	if (error != 0)
		loop_skip_call(image_name, error);
}

void image_run(uint64_t loops)
{
	int error = 0;

	must_move(write(requests[1], &loops, sizeof loops), sizeof loops, image_name);
	if (!read_all(answers[0], &error, sizeof error))
		loop_fail_exit(image_name, child_wait(image_process));
	if (error != 0)
		loop_fail_call(image_name, error);
}

void image_end(void)
{
	must(close(requests[1]), "close");
	must_reap(image_process, image_name);
}
