/* The format is cpio's "newc", which the kernel's early-userspace/buffer-format describes. */
#include "measure/target/payload.h"

#include "base/base.h"
#include "base/files.h"
#include "base/text.h"
#include "model/agent_protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOADER_CACHE "/etc/ld.so.cache"

/* Linux's numbers, whatever the host is. */
enum {
	MODE_FOLDER = 0040755,
	MODE_FILE = 0100755,
	MODE_LINK = 0120777,
	MODE_DEVICE = 0020666,
	MEMORY_MAJOR = 1,
	NULL_MINOR = 3,
	ZERO_MINOR = 5,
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
				   0,           entry.size,       0, 0, entry.major,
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

/* A guest has no programs but ours, so a test that runs the system's gets the host's. Where those
 * are for another CPU, it is skipped. */
static void add_borrowed(struct bytes *archive, struct words *libraries, const char *programs,
			 const char *test, struct error *error)
{
	const char *const name = text_equal(test, "sysexec")   ? "true"
				 : text_equal(test, "proc-sh") ? "sh"
							       : NULL;
	char *const path = name != NULL ? text_format("/bin/%s", name) : NULL;

	if (path != NULL && access(path, R_OK) == 0) {
		const struct bytes own = payload_read(programs, test, error);
		const struct bytes borrowed = payload_read("/bin", name, error);

		if (payload_architecture(&own) == payload_architecture(&borrowed)) {
			add_path(archive, path,
				 (struct entry){MODE_FILE, .data = borrowed.data,
						.size = borrowed.size});
			payload_add_libraries(libraries, "/bin", name, error);
		}
		free(own.data);
		free(borrowed.data);
	}
	free(path);
}

static void add_programs(struct bytes *archive, const struct target *target, struct error *error)
{
	const char *const programs = target->programs;
	struct words names = payload_files(programs, target->settings, error);
	struct words libraries = {0};

	for (size_t i = 0; i < names.count; i++) {
		char *const path = text_format("/pgms/%s", names.list[i]);

		add_file(archive, path, payload_read(programs, names.list[i], error));
		payload_add_libraries(&libraries, programs, names.list[i], error);
		add_borrowed(archive, &libraries, programs, names.list[i], error);
		free(path);
	}
	/* With it the loader finds them as it does here, and execl does the same work. */
	if (libraries.count > 0 && access(LOADER_CACHE, R_OK) == 0)
		words_add(&libraries, LOADER_CACHE);
	for (size_t i = 0; i < libraries.count; i++)
		add_file(archive, libraries.list[i],
			 bytes_of_file(libraries.list[i], SIZE_MAX, error));
	words_free(&libraries);
	words_free(&names);
}

int initramfs_pack(const struct target *target, uint32_t link_port, uint32_t settle_s,
		   struct error *error)
{
	static const char AGENT[] = "pgms/kindex-agent";
	static const char *const FOLDERS[] = {"/proc", "/sys", "/tmp"};
	char *const settle = text_format("%" PRIu32 "\n", settle_s);
	struct bytes archive = {0};

	for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
		add_path(&archive, FOLDERS[i], (struct entry){.mode = MODE_FOLDER});
	add_device(&archive, "/dev/console", CONSOLE_MAJOR, CONSOLE_MINOR);
	add_device(&archive, "/dev/null", MEMORY_MAJOR, NULL_MINOR);
	add_device(&archive, "/dev/zero", MEMORY_MAJOR, ZERO_MINOR);
	add_device(&archive, GUEST_LINK, SERIAL_MAJOR, FIRST_SERIAL_MINOR + link_port);
	add_path(&archive, GUEST_SETTLE,
		 (struct entry){MODE_FILE, .data = settle, .size = strlen(settle)});
	add_programs(&archive, target, error);
	/* Last, so that an archive that did not fit in memory is not measured with. */
	add_path(&archive, "/init",
		 (struct entry){MODE_LINK, .data = AGENT, .size = strlen(AGENT)});
	add_entry(&archive, "TRAILER!!!", (struct entry){0});

	const int descriptor =
		error_is_set(error) ? -1 : scratch_file_with(archive.data, archive.size, error);

	free(archive.data);
	free(settle);
	return descriptor;
}
