/* The user's --build, for `bisect` and `series`. It is a shell command, so what it reads and makes
 * is known only from its words and from the files afterwards. */
#ifndef KINDEX_CLI_BUILD_H
#define KINDEX_CLI_BUILD_H

#include "base/words.h"

/* A relative path is from the folder in which the command runs. */
struct build {
	const char *command;
	struct words outputs; /* the folders that may be Kbuild's, with a .config and a vmlinux */
	struct words configs; /* the files that may be its configuration */
	struct words named;   /* the absolute paths in the command */
	void (*watch)(const char *line,
		      void *context); /* optional; gets each line of its output as that comes */
	void *context;
	char *kernel_id; /* the build id of the vmlinux that its last run made, or NULL */
};

/* build_inputs.c. `image` is NULL where the command puts the kernel in place by itself. */
struct build build_of(const char *command, const char *image);
void build_free(struct build *build);

/* The command, the variables that Kbuild heeds, and the compilers' versions. */
uint64_t build_tools_digest(const struct build *build);

/* build.c. */
enum build_result {
	BUILD_DONE,
	BUILD_FAILED,
	BUILD_MADE_NOTHING, /* although its status was 0 */
	BUILD_KILLED,
};

/* Its output goes to `log`, which is a file. */
enum build_result build_run(struct build *build, const char *folder, const char *image, int log);

/* A `watch` that copies to standard error. */
void build_show_line(const char *line, void *context);

#endif
