/* Runs a build, and finds out whether it made a kernel. Its status alone does not tell: that of
 * `make | tee log` is tee's. */
#include "cli/build.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/files.h"
#include "base/io.h"
#include "base/keeper.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/signals.h"
#include "measure/target/image.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* A file that the build is to make. An earlier one may be the user's, so it stays where it is. It
 * only looks ancient for a while, so that make writes it again even if no source has changed. */
struct product {
	char *path;
	struct stat before;
	struct stat aged;
	uint64_t digest;
	bool is_new;
};

static void set_change_time(const char *path, time_t time)
{
	utimensat(AT_FDCWD, path,
		  (const struct timespec[]){{.tv_nsec = UTIME_OMIT}, {.tv_sec = time}}, 0);
}

/* Takes over `path`. */
static struct product expect(char *path)
{
	struct product product = {.path = path};

	if (stat(path, &product.before) != 0 || !S_ISREG(product.before.st_mode))
		return product;
	product.digest = digest_of_file(path);
	set_change_time(path, 1);
	stat(path, &product.aged);
	return product;
}

static bool was_written(const struct product *product)
{
	struct stat now;

	return stat(product->path, &now) == 0 && S_ISREG(now.st_mode) &&
	       (now.st_ino != product->aged.st_ino || now.st_mtime != product->aged.st_mtime ||
		now.st_size != product->aged.st_size);
}

/* As in "make[2]: *** [Makefile:9: all] Error 1", whose stars are the same in every language. */
static bool make_has_failed(int log)
{
	struct line_reader *const reader = allocate(1, sizeof *reader);
	struct line line;
	bool has_failed = false;

	reader->descriptor = log;
	lseek(log, 0, SEEK_SET);
	while (lines_next(reader, &line))
		has_failed |=
			fnmatch("make*: \\*\\*\\* *", line.text + (line.text[0] == 'g'), 0) == 0;
	free(reader);
	return has_failed;
}

/* A last line that is not whole yet is left for the next call, unless the build is over. */
static void pass_on(const struct build *build, int log, off_t *passed, bool is_over)
{
	char block[4096];

	for (ssize_t size = 0; (size = pread(log, block, sizeof block - 1, *passed)) > 0;) {
		const char *const end = memchr(block, '\n', (size_t)size);
		const size_t length = end != NULL ? (size_t)(end + 1 - block) : (size_t)size;

		if (end == NULL && length < sizeof block - 1 && !is_over)
			return;
		block[length] = '\0';
		build->watch(block, build->context);
		*passed += (off_t)length;
	}
}

void build_show_line(const char *line, void *context)
{
	(void)context;
	fputs(line, stderr);
}

/* Gives the wait status. */
static int run_command(const struct build *build, const char *folder, int log)
{
	const char *const words[] = {"sh", "-c", "--", build->command, NULL};
	struct child_plan plan = {.words = words,
				  .input = NO_INPUT,
				  .output = log,
				  .errors = log,
				  .folder = folder,
				  .prepare = lead_own_group};
	char cause[CAUSE_BYTES];
	off_t shown = 0;

	fcntl(log, F_SETFL, O_APPEND);
	give_keeper(&plan, LEFTOVERS_STAY);

	const pid_t child = child_start(&plan, cause);

	if (child < 0)
		die("cannot start the build: %s", cause);
	for (bool goes_on = build->watch != NULL; goes_on;) {
		siginfo_t end = {0};

		clock_sleep_until(clock_now_ns() + 20 * NS_PER_MS);
		goes_on = waitid(P_PID, (id_t)child, &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
			  end.si_pid == 0 && !interrupted();
		pass_on(build, log, &shown, !goes_on);
	}
	return child_wait_or_end(child);
}

enum build_result build_run(struct build *build, const char *folder, const char *image, int log)
{
	struct product *products = NULL;
	size_t count = 0;
	bool has_old_vmlinux = false;
	bool has_new_vmlinux = false;
	bool has_changed = false;

	if (image != NULL)
		*APPEND(products, count) = expect(text_copy(image));
	for (size_t i = 0; i < build->outputs.count; i++) {
		char *const output = path_from(folder, build->outputs.list[i]);

		*APPEND(products, count) = expect(path_from(output, "vmlinux"));
		free(output);
	}

	const int status = run_command(build, folder, log);

	free(build->kernel_id);
	build->kernel_id = NULL;
	/* Two paths may lead to one file, so all are looked at before any gets its time back. */
	for (size_t i = 0; i < count; i++)
		products[i].is_new = was_written(&products[i]);
	for (size_t i = count; i-- > 0;) {
		const bool is_vmlinux = image == NULL || i > 0;

		has_old_vmlinux |= is_vmlinux && S_ISREG(products[i].aged.st_mode);
		has_new_vmlinux |= is_vmlinux && products[i].is_new;
		has_changed |= products[i].is_new &&
			       digest_of_file(products[i].path) != products[i].digest;
		if (products[i].is_new && image == NULL && build->kernel_id == NULL)
			build->kernel_id = image_build_id(products[i].path);
		if (!products[i].is_new && S_ISREG(products[i].aged.st_mode))
			set_change_time(products[i].path, products[i].before.st_mtime);
		free(products[i].path);
	}

	const bool lacks_image = image != NULL && !products[0].is_new;

	free(products);
	if (WIFSIGNALED(status) || interrupted())
		return BUILD_KILLED;
	/* What follows a make that failed may copy the last kernel once more. */
	if (status != 0 || (!has_changed && make_has_failed(log)))
		return BUILD_FAILED;
	return lacks_image || (image != NULL && !has_changed && has_old_vmlinux && !has_new_vmlinux)
		       ? BUILD_MADE_NOTHING
		       : BUILD_DONE;
}
