/* The kernel's Documentation/arch/x86/boot.rst and arm64/booting.rst describe the headers. */
#include "measure/target/image.h"

#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/text.h"
#include "measure/target/elf.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	HEAD_BYTES = 1024,
	MOST_IMAGE_BYTES = 1 << 28,
	X86_SETUP_SECTORS_AT = 0x1f1,
	X86_MAGIC_AT = 0x202,
	X86_PAYLOAD_AT = 0x248,
	X86_PAYLOAD_SIZE_AT = 0x24c,
	ARM64_MAGIC_AT = 56,
	GZIP_MAGIC = 0x8b1f,
	ZBOOT_MAGIC_AT = 4,
	ZBOOT_OFFSET_AT = 8,
	ZBOOT_SIZE_AT = 12,
	ZBOOT_METHOD_AT = 24,
	PE_HEADER_AT = 60,
	PE_ARM64 = 0xaa64,
	PVH_ENTRY_NOTE = 18,
	BUILD_ID_NOTE = 3,
	MOST_ID_BYTES = 64,
};

static bool holds_at(const struct bytes *bytes, uint64_t offset, const char *text)
{
	return offset < bytes->size && strlen(text) <= bytes->size - offset &&
	       memcmp(bytes->data + offset, text, strlen(text)) == 0;
}

static uint64_t padded(uint64_t size)
{
	return (size + 3) / 4 * 4;
}

/* The contents of an ELF file's note of that owner and type, or no data. */
static struct bytes find_note(const char *path, const struct bytes *head, const char *owner,
			      uint64_t type, struct error *error)
{
	struct bytes found = {0};

	for (uint64_t i = 0; i < bytes_number(head, ELF_SEGMENT_COUNT_AT, 2); i++) {
		const uint64_t segment = bytes_number(head, ELF_SEGMENTS_AT, 8) + i * SEGMENT_BYTES;

		if (bytes_number(head, segment, 4) != SEGMENT_NOTES)
			continue;

		const struct bytes notes = bytes_within_file(
			path, bytes_number(head, segment + SEGMENT_OFFSET_AT, 8),
			(size_t)bytes_number(head, segment + SEGMENT_SIZE_AT, 8), error);

		for (uint64_t note = 0; note < notes.size && found.data == NULL;) {
			const uint64_t content = note + 12 + padded(bytes_number(&notes, note, 4));
			const uint64_t size = bytes_number(&notes, note + 4, 4);

			if (bytes_number(&notes, note + 8, 4) == type &&
			    holds_at(&notes, note + 12, owner) && content + size <= notes.size)
				bytes_add(&found, notes.data + content, (size_t)size);
			note = content + padded(size);
		}
		free(notes.data);
	}
	return found;
}

/* QEMU enters an x86 ELF kernel only where this note says. */
static bool has_pvh_entry(const char *path, const struct bytes *head, struct error *error)
{
	const struct bytes entry = find_note(path, head, "Xen", PVH_ENTRY_NOTE, error);

	free(entry.data);
	return entry.size > 0;
}

char *image_build_id(const char *vmlinux)
{
	struct error unreadable = {0};
	const struct bytes head = bytes_of_file(vmlinux, HEAD_BYTES, &unreadable);
	const struct bytes note =
		payload_architecture(&head) != ARCHITECTURE_OTHER
			? find_note(vmlinux, &head, "GNU", BUILD_ID_NOTE, &unreadable)
			: (struct bytes){0};
	char *id = NULL;

	for (size_t i = 0; i < note.size && i < MOST_ID_BYTES; i++)
		join_take(&id, "", text_format("%02x", note.data[i]));
	free(note.data);
	free(head.data);
	return id;
}

static const char *refusal_of_elf(const char *path, const struct bytes *head, struct error *error)
{
	if (payload_architecture(head) == ARCHITECTURE_ARM64)
		return "QEMU does not boot an arm64 ELF file as Linux (give arch/arm64/boot/Image)";
	if (has_pvh_entry(path, head, error))
		return NULL;
	return "QEMU boots an ELF vmlinux only if it was built with CONFIG_PVH=y (give "
	       "arch/x86/boot/bzImage)";
}

/* Its unpacker needs EFI, which QEMU has done without only since 8.0. Any QEMU takes the gzip
 * inside. */
static struct image unwrap_zboot(const char *path, const struct bytes *head, struct error *error)
{
	struct image image = {ARCHITECTURE_ARM64, .unwrapped = -1};

	if (bytes_number(head, bytes_number(head, PE_HEADER_AT, 4) + 4, 2) != PE_ARM64) {
		image.refusal = "that EFI image is not for arm64 (give bzImage or vmlinuz for "
				"x86-64, Image for arm64)";
	} else if (!holds_at(head, ZBOOT_METHOD_AT, "gzip")) {
		image.refusal = "that EFI zboot image is not packed with gzip (give "
				"arch/arm64/boot/Image or Image.gz)";
	} else {
		const struct bytes packed =
			bytes_within_file(path, bytes_number(head, ZBOOT_OFFSET_AT, 4),
					  (size_t)bytes_number(head, ZBOOT_SIZE_AT, 4), error);

		image.unwrapped = scratch_file_with(packed.data, packed.size, error);
		free(packed.data);
	}
	return image;
}

struct image image_open(const char *path, struct error *error)
{
	const struct bytes head = bytes_of_file(path, HEAD_BYTES, error);
	struct image image = {payload_architecture(&head), .unwrapped = -1};

	if (image.architecture != ARCHITECTURE_OTHER)
		image.refusal = refusal_of_elf(path, &head, error);
	else if (holds_at(&head, X86_MAGIC_AT, "HdrS"))
		image.architecture = ARCHITECTURE_X86_64;
	else if (holds_at(&head, 0, "MZ") && holds_at(&head, ZBOOT_MAGIC_AT, "zimg"))
		image = unwrap_zboot(path, &head, error);
	/* Of the two, only arm64 has images that are wrapped in gzip. */
	else if (holds_at(&head, ARM64_MAGIC_AT, "ARMd") || bytes_number(&head, 0, 2) == GZIP_MAGIC)
		image.architecture = ARCHITECTURE_ARM64;
	else
		image.refusal = "that file is not a kernel image (give bzImage or vmlinuz for "
				"x86-64, Image for arm64)";
	free(head.data);
	return image;
}

/* Its status says nothing, since Kbuild appends the size to what it has packed. */
static struct bytes unpacked_by(const char *tool, const struct bytes *packed, size_t size)
{
	struct error ignored = {0};
	char cause[CAUSE_BYTES];
	int status = 0;
	int input = scratch_file_with(packed->data, packed->size, &ignored);
	int silence = open_scratch_file(&ignored);
	int output = child_capture((struct child_plan){(const char *const[]){tool, "-dc", NULL},
						       .input = input, .errors = silence},
				   &status, cause, &ignored);
	struct bytes unpacked = {allocate(size + 1, 1), .size = size};

	if (!read_all(output, unpacked.data, size))
		unpacked.size = 0;
	close_once(&output);
	close_once(&silence);
	close_once(&input);
	return unpacked;
}

struct bytes image_elf(const char *path)
{
	static const struct {
		uint64_t magic;
		const char *tool;
	} METHODS[] = {{GZIP_MAGIC, "gzip"}, {0x37fd, "xz"},    {0x005d, "xz"},  {0xb528, "zstd"},
		       {0x2102, "lz4"},      {0x5a42, "bzip2"}, {0x4c89, "lzop"}};
	struct error ignored = {0};
	const struct bytes head = bytes_of_file(path, HEAD_BYTES, &ignored);
	const uint64_t start = 512 * (bytes_number(&head, X86_SETUP_SECTORS_AT, 1) + 1) +
			       bytes_number(&head, X86_PAYLOAD_AT, 4);
	const struct bytes packed =
		holds_at(&head, X86_MAGIC_AT, "HdrS")
			? bytes_within_file(path, start,
					    (size_t)bytes_number(&head, X86_PAYLOAD_SIZE_AT, 4),
					    &ignored)
			: (struct bytes){0};
	const uint64_t size = packed.size > 4 ? bytes_number(&packed, packed.size - 4, 4) : 0;
	struct bytes elf = payload_architecture(&head) != ARCHITECTURE_OTHER
				   ? bytes_of_file(path, MOST_IMAGE_BYTES, &ignored)
				   : (struct bytes){0};

	for (size_t i = 0; i < COUNT_OF(METHODS) && size > 0 && size <= MOST_IMAGE_BYTES; i++)
		if (bytes_number(&packed, 0, 2) == METHODS[i].magic)
			elf = unpacked_by(METHODS[i].tool, &packed, (size_t)size);
	free(packed.data);
	free(head.data);
	return elf;
}
