#include "base/filter.h"

#include "base/cause.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"

#include <errno.h>
#include <unistd.h>

/* A locale or BC_ENV_ARGS would change what the tools print, so they get neither. */
static struct words environment_with(const char *const *variables)
{
	const char *const search = environment_text("PATH");
	struct words environment = {0};

	words_take(&environment, text_format("PATH=%s", search != NULL ? search : "/usr/bin:/bin"));
	words_add(&environment, "LC_ALL=C");
	for (; variables != NULL && *variables != NULL; variables++)
		words_add(&environment, *variables);
	return environment;
}

static int run_filter(const char *const *words, const char *package, const char *const *variables,
		      int input, struct error *error)
{
	if (input < 0)
		return -1;

	struct words environment = environment_with(variables);
	const struct child_plan plan = {.words = words,
					.environment = (const char *const *)environment.list,
					.input = input};
	char cause[CAUSE_BYTES];
	int status = 0;
	int output = child_capture(plan, &status, cause, error);

	if (output < 0 && errno == ENOENT) {
		error_set(error, "%s is missing, and reports need it (install the package %s)",
			  words[0], package);
	} else if (output < 0) {
		error_set(error, "cannot run %s: %s", words[0], cause);
	} else if (status != 0) {
		cause_of_exit(cause, words[0], status);
		error_set(error, "cannot make the report: %s", cause);
		close_once(&output);
	}
	words_free(&environment);
	close(input);
	return output;
}

int filter_awk(const char *const *scripts, const char *const *variables, int input,
	       struct error *error)
{
	struct words words = {0};

	words_add(&words, "awk");
	for (; *scripts != NULL; scripts++) {
		words_add(&words, "-f");
		words_take(&words,
			   text_format("%s/src/%s", environment_text("KINDEX_ROOT"), *scripts));
	}

	const int output = run_filter((const char *const *)words.list, "mawk or gawk", variables,
				      input, error);

	words_free(&words);
	return output;
}

int filter_bc(int input, struct error *error)
{
	return run_filter((const char *const[]){"bc", "-l", NULL}, "bc", NULL, input, error);
}
