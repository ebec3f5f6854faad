#include "judge/index/stage.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int stage_input(struct writer *records)
{
	writer_simple(records, "end", NULL, NULL);
	records->descriptor = open_scratch_file();
	if (!writer_flush(records))
		die("cannot write a temporary file: %s (UB_TMPDIR names another folder)",
		    strerror(errno));
	writer_free(records);
	lseek(records->descriptor, 0, SEEK_SET);
	return records->descriptor;
}

static int run_stage(const char *const *words, const char *package, const char *variable, int input)
{
	/* A locale or BC_ENV_ARGS would change what the tools print, so they get neither. */
	const char *const search = environment_text("PATH");
	char *const path = text_format("PATH=%s", search != NULL ? search : "/usr/bin:/bin");
	const char *const environment[] = {path, "LC_ALL=C", variable, NULL};
	const struct child_plan plan = {.words = words,
					.environment = environment,
					.input = input,
					.output = open_scratch_file()};
	char cause[CAUSE_BYTES];
	const pid_t child = child_start(&plan, cause);

	if (child < 0 && errno == ENOENT)
		die("%s is missing, and reports need it (install the package %s)", words[0],
		    package);
	if (child < 0)
		die("cannot run %s: %s", words[0], cause);

	const int status = child_wait(child);

	if (status != 0) {
		cause_of_exit(cause, words[0], status);
		die("cannot make the report: %s", cause);
	}
	free(path);
	close(input);
	lseek(plan.output, 0, SEEK_SET);
	return plan.output;
}

int stage_awk(const char *root, const char *const *scripts, const char *variable, int input)
{
	char **words = NULL;
	size_t count = 0;

	*APPEND(words, count) = text_copy("awk");
	for (; *scripts != NULL; scripts++) {
		*APPEND(words, count) = text_copy("-f");
		*APPEND(words, count) = text_format("%s/src/%s", root, *scripts);
	}
	*APPEND(words, count) = NULL;

	const int output = run_stage((const char *const *)words, "mawk or gawk", variable, input);

	free_texts(words, count);
	return output;
}

int stage_bc(int input)
{
	const char *const words[] = {"bc", "-l", NULL};

	return run_stage(words, "bc", NULL, input);
}
