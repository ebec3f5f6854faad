#include "measure/target/payload.h"

#include "base/base.h"
#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/lines.h"
#include "base/text.h"
#include "measure/target/elf.h"
#include "model/catalog.h"
#include "model/loop_protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LOADER_MAX_BYTES = 4096 };

const char *architecture_name(enum architecture architecture)
{
	static const char *const NAMES[] = {"another CPU", "x86_64", "aarch64"};

	return NAMES[architecture];
}

static bool is_needed(const char *folder, const char *name)
{
	char *const path = text_format("%s/%s", folder, name);
	struct stat file;
	const bool needed = text_is_name(name) && !text_equal(name, "kindex") &&
			    stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
			    ((file.st_mode & S_IXUSR) != 0 || text_equal(name, "catalog"));

	free(path);
	return needed;
}

/* A test's own program, or an image NAME-image for the tests whose names begin with NAME. */
static bool serves_any(const struct catalog *catalog, const char *file)
{
	const size_t stem = text_ends_with(file, "-image") ? strlen(file) - strlen("-image") : 0;

	for (size_t i = 0; i < catalog->count; i++)
		if (is_of_program(catalog->entries[i].test, file) ||
		    (stem > 0 && strncmp(catalog->entries[i].test, file, stem) == 0))
			return true;
	return false;
}

struct words payload_files(const char *folder, const struct settings *settings, struct error *error)
{
	struct words files = {0};
	struct words names = {0};

	if (!folder_names(folder, &files))
		error_set(error, "cannot read the folder %s: %s", folder, strerror(errno));
	if (!is_needed(folder, "kindex-agent"))
		error_set(error, "%s is no folder of kindex's programs: it has no kindex-agent",
			  folder);

	struct catalog all = catalog_read(folder, error);
	struct catalog chosen = catalog_read(folder, error);

	catalog_select(&chosen, settings, error);
	for (size_t i = 0; i < files.count && !error_is_set(error); i++)
		if (is_needed(folder, files.list[i]) &&
		    (serves_any(&chosen, files.list[i]) || !serves_any(&all, files.list[i]) ||
		     (settings->prepare != NULL && text_equal(files.list[i], COMMAND_TEST))))
			words_add(&names, files.list[i]);
	catalog_free(&all);
	catalog_free(&chosen);
	words_free(&files);
	return names;
}

struct bytes payload_read(const char *folder, const char *name, struct error *error)
{
	char *const path = text_format("%s/%s", folder, name);
	const struct bytes file = bytes_of_file(path, SIZE_MAX, error);

	free(path);
	return file;
}

enum architecture payload_architecture(const struct bytes *file)
{
	const uint64_t machine = bytes_number(file, ELF_MACHINE_AT, 2);

	if (bytes_number(file, 0, 4) != ELF_MAGIC ||
	    bytes_number(file, ELF_CLASS_AND_ORDER_AT, 2) != ELF_64_LITTLE)
		return ARCHITECTURE_OTHER;
	return machine == ELF_X86_64  ? ARCHITECTURE_X86_64
	       : machine == ELF_ARM64 ? ARCHITECTURE_ARM64
				      : ARCHITECTURE_OTHER;
}

/* NULL for a static program, or a file that is no program. */
static char *loader_of(const struct bytes *file)
{
	if (payload_architecture(file) == ARCHITECTURE_OTHER)
		return NULL;
	for (uint64_t i = 0; i < bytes_number(file, ELF_SEGMENT_COUNT_AT, 2); i++) {
		const uint64_t segment = bytes_number(file, ELF_SEGMENTS_AT, 8) + i * SEGMENT_BYTES;
		const uint64_t offset = bytes_number(file, segment + SEGMENT_OFFSET_AT, 8);
		const uint64_t size = bytes_number(file, segment + SEGMENT_SIZE_AT, 8);

		if (bytes_number(file, segment, 4) == SEGMENT_LOADER && offset < file->size &&
		    size <= file->size - offset && size < LOADER_MAX_BYTES)
			return text_format("%.*s", (int)size, (const char *)file->data + offset);
	}
	return NULL;
}

/* The loader knows best, and is asked in the environment that the tests get. Its lines are
 * "libc.so.6 => /lib/libc.so.6 (0x7f...)". */
static void ask_loader(struct words *libraries, const char *loader, const char *program,
		       struct error *error)
{
	static const char *const ENVIRONMENT[] = {FIXED_ENVIRONMENT, NULL};
	const char *const words[] = {loader, "--list", program, NULL};
	struct line_reader *const listing = allocate(1, sizeof *listing);
	char cause[CAUSE_BYTES];
	struct line line;
	int status = 0;

	listing->descriptor = child_capture(
		(struct child_plan){.words = words, .environment = ENVIRONMENT, .input = NO_INPUT},
		&status, cause, error);
	if (listing->descriptor < 0 || status != 0)
		error_set(error,
			  "cannot find the shared libraries of %s on this machine (build it with "
			  "LDFLAGS=-static)",
			  program);
	words_take_once(libraries, text_copy(loader));
	while (!error_is_set(error) && lines_next(listing, &line)) {
		char *const path = strstr(line.text, "=> /");
		char *const address = strrchr(line.text, '(');

		if (path != NULL && address != NULL && address > path) {
			*address = '\0';
			words_take_once(libraries, text_copy(text_trim(path + strlen("=>"))));
		}
	}
	close_once(&listing->descriptor);
	free(listing);
}

void payload_add_libraries(struct words *libraries, const char *program, struct error *error)
{
	const struct bytes file = bytes_of_file(program, SIZE_MAX, error);
	char *const loader = loader_of(&file);

	if (loader != NULL)
		ask_loader(libraries, loader, program, error);
	free(loader);
	free(file.data);
}
