#include "base/bytes.h"

#include "base/base.h"
#include "base/io.h"
#include "base/number.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void bytes_add(struct bytes *bytes, const void *data, size_t size)
{
	if (size == 0)
		return;
	if (bytes->data == NULL || size > bytes->capacity - bytes->size) {
		bytes->capacity = 2 * bytes->size + size;
		bytes->data = reallocate(bytes->data, bytes->capacity);
	}
	memcpy(bytes->data + bytes->size, data, size);
	bytes->size += size;
}

void bytes_add_text(struct bytes *bytes, const char *text)
{
	bytes_add(bytes, text, strlen(text));
}

bool bytes_add_hex(struct bytes *bytes, const char *digits)
{
	for (; isxdigit((unsigned char)digits[0]) && isxdigit((unsigned char)digits[1]);
	     digits += 2)
		bytes_add(bytes,
			  &(uint8_t){
				  (uint8_t)strtoul((char[]){digits[0], digits[1], '\0'}, NULL, 16)},
			  1);
	return *digits == '\0';
}

struct bytes bytes_of_file(const char *path, size_t most, struct error *error)
{
	return bytes_within_file(path, 0, most, error);
}

struct bytes bytes_within_file(const char *path, uint64_t offset, size_t most, struct error *error)
{
	/* Without O_NONBLOCK, a named pipe would hang here. */
	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct bytes bytes = {0};
	struct stat file;
	char block[16384];
	ssize_t size = 0;

	if (descriptor < 0 || fstat(descriptor, &file) != 0)
		size = -1;
	else if (!S_ISREG(file.st_mode))
		error_set(error, "cannot read %s: it is not a regular file", path);
	else if (offset <= INT64_MAX && lseek(descriptor, (off_t)offset, SEEK_SET) >= 0)
		while ((size = read(descriptor, block,
				    (size_t)least(sizeof block, most - bytes.size))) > 0)
			bytes_add(&bytes, block, (size_t)size);
	if (size < 0)
		error_set(error, "cannot read %s: %s", path, strerror(errno));
	close_once(&descriptor);
	return bytes;
}

uint64_t bytes_number(const struct bytes *bytes, uint64_t offset, size_t size)
{
	uint64_t number = 0;

	if (offset > bytes->size || size > bytes->size - offset)
		return 0;
	while (size > 0)
		number = number << 8 | bytes->data[offset + --size];
	return number;
}
