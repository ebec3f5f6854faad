/* Each step of a bisection is a process of its own, so the kernels that a host has had are kept in
 * a file, as records of `own` (built for that commit) or `found` (there before its build). */
#include "cli/booted.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/target/reboot.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *list_path(const struct job *job)
{
	char *const folder = notes_folder(job);
	char *const path = path_from(folder, "kernels");

	free(folder);
	return path;
}

/* `build_id` is NULL where only uname has told of the kernel. */
struct kernel {
	const char *host;
	const char *release;
	const char *version;
	const char *build_id;
};

static struct kernel kernel_of(const struct target *target, const struct run *run)
{
	return (struct kernel){target->operands.list[0], run_fact(run, "kernel"),
			       run_fact(run, "kernel_version"), run_fact(run, "kernel_build_id")};
}

static void keep(const char *type, struct kernel kernel, const char *commit, const struct job *job)
{
	char *const path = list_path(job);
	struct writer list = {.descriptor =
				      open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666)};

	writer_begin(&list, type);
	writer_text(&list, "host", kernel.host);
	writer_text(&list, "release", kernel.release);
	writer_text(&list, "version", kernel.version);
	writer_text(&list, "build_id", kernel.build_id);
	writer_text(&list, "commit", commit);
	writer_end(&list);
	if (list.descriptor < 0 || !writer_flush(&list) || close(list.descriptor) != 0)
		die("cannot write %s: %s", path, strerror(errno));
	writer_free(&list);
	free(path);
}

void booted_note_first(const struct target *target, const char *commit, const struct job *job)
{
	const struct sighting *const first = reboot_first_sighting();

	keep("found",
	     (struct kernel){target->operands.list[0], first->kernel, first->kernel_version, NULL},
	     commit, job);
}

void booted_note_other(const struct target *target, const struct run *run, const struct job *job)
{
	keep("found", kernel_of(target, run), NULL, job);
}

static bool agrees(const struct record *record, const char *key, const char *value)
{
	return value == NULL || record_find(record, key) == NULL ||
	       text_equal(record_find(record, key), value);
}

static bool tells_of(const struct record *record, struct kernel kernel)
{
	return agrees(record, "host", kernel.host) && agrees(record, "release", kernel.release) &&
	       agrees(record, "version", kernel.version) &&
	       agrees(record, "build_id", kernel.build_id);
}

/* Without a build of ours, the machine may have been in this commit's kernel from the start. */
static bool was_seen_before(struct kernel kernel, const char *commit, bool is_fresh,
			    const struct job *job)
{
	char *const path = list_path(job);
	struct error absent = {0};
	struct source *const list = source_open(path, UINT64_MAX, &absent);
	bool is_own = false;
	bool is_other = false;

	while (list != NULL && source_next(list)) {
		struct record record;

		if (record_parse(list->line.text, &record) != NULL || !tells_of(&record, kernel))
			continue;

		const bool same_commit =
			commit != NULL && text_equal(record_find(&record, "commit"), commit);

		is_own |= same_commit && record_is(&record, "own");
		is_other |= is_fresh || (commit != NULL && !same_commit);
	}
	if (list != NULL)
		source_close(list);
	free(path);
	return is_other && !is_own;
}

const char *booted_stranger(const struct target *target, const struct run *run, const char *commit,
			    const struct build *build, const struct job *job)
{
	const char *const build_id = run_fact(run, "kernel_build_id");
	const bool can_match = build != NULL && build->kernel_id != NULL && build_id != NULL;

	if (can_match && !text_equal(build_id, build->kernel_id))
		return "it came up in another kernel than the vmlinux that the build made (did the "
		       "boot loader fall back?)";
	if (!can_match && option_given(job->arguments, &SAME_KERNEL_OPTION) == NULL &&
	    was_seen_before(kernel_of(target, run), commit, build != NULL, job))
		return "it came up in a kernel that the machine had before (did the boot loader "
		       "fall back? If the commit changes only modules, give --same-kernel)";
	keep("own", kernel_of(target, run), commit, job);
	return NULL;
}
