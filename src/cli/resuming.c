#include "cli/command.h"

#include "base/files.h"
#include "measure/target/payload.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

static void add_text(struct bytes *all, const char *text)
{
	bytes_add_text(all, text != NULL ? text : "");
	bytes_add(all, "", 1);
}

static void add_number(struct bytes *all, uint64_t number)
{
	bytes_add(all, &number, sizeof number);
}

uint32_t settings_checksum(const struct settings *settings, const struct bytes *context,
			   const struct job *job)
{
	struct bytes all = {0};
	struct error error = {0};
	/* The programs stand for their tests, and for the version of kindex. */
	struct words programs = payload_files(job->programs, settings, &error);

	bytes_add(&all, context->data, context->size);
	add_number(&all, settings->samples);
	add_number(&all, settings->sample_ns);
	add_number(&all, settings->slice_ns);
	add_number(&all, settings->threads);
	add_number(&all, settings->has_settle ? settings->settle_ns : UINT64_MAX);
	add_text(&all, settings->command);
	add_text(&all, settings->prepare);
	for (size_t i = 0; i < settings->name_count; i++)
		add_text(&all, settings->names[i]);
	for (size_t i = 0; i < settings->copy_count_count; i++) {
		add_number(&all, settings->copy_counts[i].number);
		add_number(&all, settings->copy_counts[i].per_cpu);
		add_number(&all, settings->copy_counts[i].doubling);
	}
	for (size_t i = 0; i < programs.count; i++) {
		const struct bytes program = payload_read(job->programs, programs.list[i], &error);

		bytes_add(&all, program.data, program.size);
		free(program.data);
	}
	die_on(&error);

	const uint32_t sum = checksum((const char *)all.data, all.size);

	words_free(&programs);
	free(all.data);
	return sum;
}

void claim_folder(const char *folder)
{
	struct error error = {0};

	make_folder(folder, &error);
	die_on(&error);

	char *const path = text_format("%s/.lock", folder);
	const int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);

	if (lock < 0)
		die("cannot write %s: %s", path, strerror(errno));
	if (fcntl(lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
	    (errno == EACCES || errno == EAGAIN))
		die("another kindex with these settings is at work in %s", folder);
	free(path);
}
