/* Finds what lies beside an image: its System.map or vmlinux, which the plugin checks, and its
 * configuration. */
#include "measure/target/image.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/target/elf.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MOST_TABLE_BYTES ((size_t)256 << 20)
#define MOST_CONFIG_BYTES ((size_t)4 << 20)

static struct bytes section_at(const char *path, const struct bytes *sections, uint64_t number,
			       struct error *error)
{
	const uint64_t size = bytes_number(sections, number * SECTION_BYTES + SECTION_SIZE_AT, 8);

	return bytes_within_file(
		path, bytes_number(sections, number * SECTION_BYTES + SECTION_OFFSET_AT, 8),
		size < MOST_TABLE_BYTES ? (size_t)size : 0, error);
}

static void add_symbols(struct bytes *map, const struct bytes *sections, const struct bytes *table,
			const struct bytes *names)
{
	for (uint64_t symbol = 0; symbol < table->size; symbol += SYMBOL_BYTES) {
		const uint64_t name = bytes_number(table, symbol, 4);
		const uint64_t section =
			bytes_number(table, symbol + SYMBOL_SECTION_AT, 2) * SECTION_BYTES;

		if (name == 0 || name >= names->size || section == 0 || section >= sections->size)
			continue;

		const bool is_code = (bytes_number(sections, section + SECTION_FLAGS_AT, 8) &
				      SECTION_IS_CODE) != 0;
		char *const line = text_format("%016" PRIx64 " %c %.*s\n",
					       bytes_number(table, symbol + SYMBOL_ADDRESS_AT, 8),
					       is_code ? 't' : 'd', (int)(names->size - name),
					       (const char *)names->data + name);

		bytes_add_text(map, line);
		free(line);
	}
}

/* With debug information the file can have gigabytes, so only its tables are read. */
static struct bytes map_of_elf(const char *path, const struct bytes *head, struct error *error)
{
	const struct bytes sections = bytes_within_file(
		path, bytes_number(head, ELF_SECTIONS_AT, 8),
		(size_t)bytes_number(head, ELF_SECTION_COUNT_AT, 2) * SECTION_BYTES, error);
	struct bytes map = {0};

	for (uint64_t i = 0; i < sections.size / SECTION_BYTES; i++) {
		if (bytes_number(&sections, i * SECTION_BYTES + SECTION_TYPE_AT, 4) !=
		    SECTION_SYMBOLS)
			continue;

		const struct bytes table = section_at(path, &sections, i, error);
		const struct bytes names = section_at(
			path, &sections,
			bytes_number(&sections, i * SECTION_BYTES + SECTION_LINK_AT, 4), error);

		add_symbols(&map, &sections, &table, &names);
		free(table.data);
		free(names.data);
	}
	free(sections.data);
	return map;
}

/* Empty if the file is missing or has no symbols, as Debian's stand-in for a System.map has not. */
static struct bytes map_in(const char *path)
{
	enum { FEWEST_BYTES = 1024 };
	struct error unreadable = {0};
	const struct bytes head = bytes_of_file(path, ELF_HEAD_BYTES, &unreadable);
	struct bytes map = {0};

	if (payload_architecture(&head) != ARCHITECTURE_OTHER)
		map = map_of_elf(path, &head, &unreadable);
	else if (text_starts_with(path_last_part(path), "System.map"))
		map = bytes_of_file(path, MOST_TABLE_BYTES, &unreadable);
	free(head.data);
	map.size = map.size >= FEWEST_BYTES ? map.size : 0;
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
	struct bytes map = {0};

	words_add(&places, path);
	add_places_beside(&places, path, (const char *const[]){"System.map", "vmlinux"}, true);
	*source = NULL;
	for (size_t i = 0; i < places.count && map.size == 0; i++) {
		free(map.data);
		map = map_in(places.list[i]);
		if (map.size > 0)
			*source = text_copy(places.list[i]);
	}

	const int file = scratch_file_with(map.data, map.size, error);

	free(map.data);
	words_free(&places);
	return file;
}
