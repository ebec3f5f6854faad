/* The format is cpio's "newc", which the kernel's early-userspace/buffer-format describes. */
#include "measure/target/payload.h"

#include "base/base.h"
#include "base/files.h"
#include "base/text.h"
#include "measure/target/carried.h"
#include "model/agent_protocol.h"
#include "model/known_tests.h"
#include "model/loop_protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOADER_CACHE "/etc/ld.so.cache"

enum { HEADER_BYTES = 64, ROOM_FACTOR = 4 };

/* Linux's numbers, whatever the host is. */
enum {
	MODE_FOLDER = 0040755,
	MODE_FILE = 0100755,
	MODE_PERMISSIONS = 0777,
	MODE_LINK = 0120777,
	MODE_DEVICE = 0020666,
	MEMORY_MAJOR = 1,
	NULL_MINOR = 3,
	ZERO_MINOR = 5,
	URANDOM_MINOR = 9,
	SERIAL_MAJOR = 4,
	FIRST_SERIAL_MINOR = 64,
	CONSOLE_MAJOR = 5,
	CONSOLE_MINOR = 1,
};

struct entry {
	uint32_t mode;
	uint32_t major;
	uint32_t minor;
	const void *data;
	size_t size;
	uint32_t time;
};

static void add_padded(struct bytes *archive, const void *data, size_t size)
{
	static const uint8_t ZEROS[4] = {0};

	bytes_add(archive, data, size);
	bytes_add(archive, ZEROS, -archive->size % sizeof ZEROS);
}

static void add_entry(struct bytes *archive, const char *name, struct entry entry)
{
	/* Inode, mode, user, group, links, time, size, the device that holds it, the device that it
	 * is, the name's size, checksum. */
	const uint64_t fields[] = {0,           entry.mode,       0, 0, 1,
				   entry.time,  entry.size,       0, 0, entry.major,
				   entry.minor, strlen(name) + 1, 0};
	char digits[24];

	bytes_add_text(archive, "070701");
	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		snprintf(digits, sizeof digits, "%08" PRIx64, fields[i]);
		bytes_add_text(archive, digits);
	}
	add_padded(archive, name, strlen(name) + 1);
	add_padded(archive, entry.data, entry.size);
}

/* The kernel makes no folder by itself, and does not mind one that comes twice. */
static void add_path(struct bytes *archive, const char *path, struct entry entry)
{
	char *const name = text_copy(path + strspn(path, "/"));

	for (char *slash = strchr(name, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		add_entry(archive, name, (struct entry){.mode = MODE_FOLDER});
		*slash = '/';
	}
	add_entry(archive, name, entry);
	free(name);
}

/* Takes over `file`. */
static void add_file(struct bytes *archive, const char *path, struct bytes file)
{
	add_path(archive, path, (struct entry){MODE_FILE, .data = file.data, .size = file.size});
	free(file.data);
}

static void add_device(struct bytes *archive, const char *path, uint32_t major, uint32_t minor)
{
	add_path(archive, path,
		 (struct entry){.mode = MODE_DEVICE, .major = major, .minor = minor});
}

static enum architecture architecture_of(const char *program, struct error *error)
{
	const struct bytes start = bytes_of_file(program, HEADER_BYTES, error);
	const enum architecture architecture = payload_architecture(&start);

	free(start.data);
	return architecture;
}

/* A guest has no programs but ours, so a test that runs the system's gets the host's. Where those
 * are for another CPU, it is skipped. */
static void borrow_tools(struct carried *carried, const char *program, struct error *error)
{
	struct words tools = words_between(known_test_named(path_last_part(program)).tools, " ");

	for (size_t i = 0; i < tools.count; i++) {
		char *const path = find_program(tools.list[i], FIXED_PATH);

		if (path != NULL && architecture_of(path, error) == architecture_of(program, error))
			carried_add(carried, path, error);
		free(path);
	}
	words_free(&tools);
}

static void add_programs(struct bytes *archive, const struct target *target,
			 struct carried *carried, struct error *error)
{
	struct words names = payload_files(target->programs, target->settings, error);

	for (size_t i = 0; i < names.count; i++) {
		char *const here = text_format("%s/%s", target->programs, names.list[i]);
		char *const there = text_format("/pgms/%s", names.list[i]);

		add_file(archive, there, bytes_of_file(here, SIZE_MAX, error));
		payload_add_libraries(&carried->libraries, here, error);
		borrow_tools(carried, here, error);
		free(here);
		free(there);
	}
	words_free(&names);
}

static void add_as_it_is(struct bytes *archive, const struct carried_file *file,
			 struct error *error)
{
	const struct bytes content = bytes_of_file(file->path, SIZE_MAX, error);

	add_path(archive, file->path,
		 (struct entry){(MODE_FILE & ~MODE_PERMISSIONS) | (file->mode & MODE_PERMISSIONS),
				.data = content.data, .size = content.size,
				.time = (uint32_t)file->time});
	free(content.data);
}

/* glibc loads it only when a thread is cancelled, so no loader lists it. */
static void add_unwinder(struct words *libraries)
{
	for (size_t i = 0; i < libraries->count; i++) {
		const char *const name = path_last_part(libraries->list[i]);
		char *const path = text_format(
			"%.*slibgcc_s.so.1", (int)(name - libraries->list[i]), libraries->list[i]);

		if (text_starts_with(name, "libc.so") && access(path, R_OK) == 0)
			words_take_once(libraries, path);
		else
			free(path);
	}
}

static void add_carried(struct bytes *archive, struct carried *carried, struct error *error)
{
	for (size_t i = 0; i < carried->count && !error_is_set(error); i++) {
		const struct carried_file *const file = &carried->files[i];

		if (S_ISDIR(file->mode))
			add_path(archive, file->path, (struct entry){.mode = MODE_FOLDER});
		else if (file->link != NULL)
			add_path(archive, file->path,
				 (struct entry){MODE_LINK, .data = file->link,
						.size = strlen(file->link)});
		else
			add_as_it_is(archive, file, error);
	}
	if (carried->count > 0)
		add_unwinder(&carried->libraries);
	/* With it the loader finds them as it does here, and execl does the same work. */
	if (carried->libraries.count > 0 && access(LOADER_CACHE, R_OK) == 0)
		words_add(&carried->libraries, LOADER_CACHE);
	for (size_t i = 0; i < carried->libraries.count; i++)
		add_file(archive, carried->libraries.list[i],
			 bytes_of_file(carried->libraries.list[i], SIZE_MAX, error));
}

static void add_settings(struct bytes *archive, const struct carried *carried,
			 const struct guest_settings *settings)
{
	const char *const folder = carried->folder != NULL ? carried->folder : "/tmp";
	char *path = NULL;

	for (size_t i = 0; i < carried->program_folders.count; i++)
		join_onto(&path, ":", carried->program_folders.list[i]);
	join_onto(&path, ":", FIXED_PATH);

	char *const text = text_format("%" PRIu64 "\n%s\n%s\nguest late_cpus=%" PRIu64
				       " plugin=%d symbols=%d variables=%d disk=%d%s%s\n",
				       settings->settle_s, folder, path, settings->late_cpus,
				       settings->has_plugin, settings->sends_symbols,
				       settings->sends_variables, settings->has_disk,
				       settings->file_system != NULL ? " fs=" : "",
				       settings->file_system != NULL ? settings->file_system : "");

	if (!text_equal(folder, "/"))
		add_path(archive, folder, (struct entry){.mode = MODE_FOLDER});
	add_path(archive, GUEST_SETTINGS,
		 (struct entry){MODE_FILE, .data = text, .size = strlen(text)});
	free(text);
	free(path);
}

int initramfs_pack(const struct target *target, uint32_t link_port,
		   const struct guest_settings *settings, uint64_t memory_mb, struct error *error)
{
	static const char AGENT[] = "pgms/kindex-agent";
	static const char *const FOLDERS[] = {"/proc", "/sys", "/tmp"};
	struct carried carried = carried_of(target->settings, error);
	struct bytes archive = {0};

	for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
		add_path(&archive, FOLDERS[i], (struct entry){.mode = MODE_FOLDER});
	add_device(&archive, "/dev/console", CONSOLE_MAJOR, CONSOLE_MINOR);
	add_device(&archive, "/dev/null", MEMORY_MAJOR, NULL_MINOR);
	add_device(&archive, "/dev/zero", MEMORY_MAJOR, ZERO_MINOR);
	add_device(&archive, "/dev/urandom", MEMORY_MAJOR, URANDOM_MINOR);
	add_device(&archive, GUEST_LINK, SERIAL_MAJOR, FIRST_SERIAL_MINOR + link_port);
	/* The archive and its unpacked files are both in memory for a while. */
	if (carried.bytes * ROOM_FACTOR > memory_mb << 20)
		error_set(error, "the files of --with need a larger guest: give --memory %" PRIu64,
			  (carried.bytes * ROOM_FACTOR >> 20) + 1);
	add_settings(&archive, &carried, settings);
	add_programs(&archive, target, &carried, error);
	add_carried(&archive, &carried, error);
	for (size_t i = 0; i < target->modules.count; i++) {
		char *const path =
			path_from(GUEST_MODULES, path_last_part(target->modules.list[i]));

		add_file(&archive, path, bytes_of_file(target->modules.list[i], SIZE_MAX, error));
		free(path);
	}
	/* Last, so that an archive that did not fit in memory is not measured with. */
	add_path(&archive, "/init",
		 (struct entry){MODE_LINK, .data = AGENT, .size = strlen(AGENT)});
	add_entry(&archive, "TRAILER!!!", (struct entry){0});

	const int descriptor =
		error_is_set(error) ? -1 : scratch_file_with(archive.data, archive.size, error);

	free(archive.data);
	carried_free(&carried);
	return descriptor;
}
