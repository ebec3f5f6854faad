/* Finds what lies beside an image: its System.map or vmlinux, which the plugin checks, and its
 * configuration. */
#include "measure/target/image.h"

#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/source.h"
#include "base/text.h"
#include "measure/target/elf.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MOST_CONFIG_BYTES ((size_t)4 << 20)

/* -1 if the file is missing or has no symbols, as Debian's stand-in for a System.map has not. */
static int map_in(const char *path)
{
	enum { FEWEST_BYTES = 1024 };
	struct error unreadable = {0};
	const struct bytes head = bytes_of_file(path, ELF_HEAD_BYTES, &unreadable);
	const char *const words[] = {"nm", "--", path, NULL};
	char cause[CAUSE_BYTES];
	int silence = open("/dev/null", O_WRONLY | O_CLOEXEC);
	int status = 0;
	int map = -1;
	struct stat file;

	if (payload_architecture(&head) != ARCHITECTURE_OTHER)
		map = child_capture(
			(struct child_plan){words, .input = NO_INPUT, .errors = silence}, &status,
			cause, &unreadable);
	else if (text_starts_with(path_last_part(path), "System.map"))
		map = open(path, O_RDONLY | O_CLOEXEC);
	if (map >= 0 && (status != 0 || fstat(map, &file) != 0 || file.st_size < FEWEST_BYTES))
		close_once(&map);
	close_once(&silence);
	free(head.data);
	return map;
}

static bool is_in_build_tree(const char *image)
{
	return fnmatch("*arch/*/boot/*", image, 0) == 0;
}

/* Adds the places of two files: as in /boot, and if wanted in one folder and in a build tree. */
static void add_places_beside(struct words *places, const char *image, const char *const names[2],
			      bool without_release)
{
	const char *const name = path_last_part(image);
	const int folder = (int)(name - image);
	const char *const release = name + strcspn(name, "-.");

	for (size_t i = 0; i < 2 && *release != '\0'; i++)
		words_take(places, text_format("%.*s%s%s", folder, image, names[i], release));
	for (size_t i = 0; i < 2 && without_release; i++)
		words_take(places, text_format("%.*s%s", folder, image, names[i]));
	for (size_t i = 0; i < 2 && without_release && is_in_build_tree(image); i++)
		words_take(places, text_format("%.*s../../../%s", folder, image, names[i]));
}

/* Nothing checks that a configuration fits. So it must share the image's release, or the image must
 * have the name that Kbuild gave it. In a build tree it must also be no newer than the image. */
struct bytes image_config(const char *path)
{
	static const char *const KBUILD_NAMES[] = {"bzImage", "Image",   "Image.gz",
						   "vmlinux", "vmlinuz", "vmlinuz.efi"};
	struct words places = {0};
	struct bytes config = {0};
	struct stat image = {0};
	struct stat file;
	bool has_kbuild_name = false;

	for (size_t i = 0; i < COUNT_OF(KBUILD_NAMES); i++)
		has_kbuild_name |= text_equal(path_last_part(path), KBUILD_NAMES[i]);
	add_places_beside(&places, path, (const char *const[]){"config", ".config"},
			  has_kbuild_name);
	stat(path, &image);
	for (size_t i = 0; i < places.count && config.data == NULL; i++)
		if (stat(places.list[i], &file) == 0 &&
		    (!is_in_build_tree(path) || file.st_mtime <= image.st_mtime))
			config = bytes_of_file(places.list[i], MOST_CONFIG_BYTES,
					       &(struct error){0});
	words_free(&places);
	return config;
}

int image_map(const char *path, char **source, struct error *error)
{
	struct words places = {0};
	int map = -1;

	words_add(&places, path);
	add_places_beside(&places, path, (const char *const[]){"System.map", "vmlinux"}, true);
	for (size_t i = 0; i < places.count && map < 0; i++) {
		map = map_in(places.list[i]);
		*source = text_copy(map >= 0 ? places.list[i] : NULL);
	}
	words_free(&places);
	return map >= 0 ? map : open_scratch_file(error);
}

static bool has_line_tables(const char *path)
{
	const char *const words[] = {"readelf", "--sections", "--wide", "--", path, NULL};
	struct error unreadable = {0};
	const struct bytes head = bytes_of_file(path, ELF_HEAD_BYTES, &unreadable);
	char cause[CAUSE_BYTES];
	int status = 0;
	struct source *const sections =
		payload_architecture(&head) != ARCHITECTURE_OTHER
			? source_from(child_capture((struct child_plan){words, .input = NO_INPUT},
						    &status, cause, &unreadable),
				      path, UINT64_MAX, &unreadable)
			: NULL;
	bool has = false;

	while (sections != NULL && source_next(sections))
		has |= strstr(sections->line.text, " .debug_line ") != NULL;
	source_close(sections);
	free(head.data);
	return has;
}

char *image_line_tables(const char *path)
{
	struct words places = {0};
	char *found = NULL;

	words_add(&places, path);
	add_places_beside(&places, path, (const char *const[]){"vmlinux", "vmlinux.unstripped"},
			  true);
	for (size_t i = 0; i < places.count && found == NULL; i++)
		found = text_copy(has_line_tables(places.list[i]) ? places.list[i] : NULL);
	words_free(&places);
	return found;
}
