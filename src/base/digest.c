#include "base/digest.h"

#include "base/io.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint64_t OFFSET_BASIS = UINT64_C(0xcbf29ce484222325);
static const uint64_t PRIME = UINT64_C(0x100000001b3);

void digest_add(uint64_t *digest, const void *data, size_t size)
{
	const uint8_t *const bytes = data;
	uint64_t hash = *digest != 0 ? *digest : OFFSET_BASIS;

	for (size_t i = 0; i < size; i++)
		hash = (hash ^ bytes[i]) * PRIME;
	*digest = hash;
}

void digest_add_number(uint64_t *digest, uint64_t number)
{
	digest_add(digest, &number, sizeof number);
}

void digest_add_text(uint64_t *digest, const char *text)
{
	digest_add(digest, text != NULL ? text : "", text != NULL ? strlen(text) + 1 : 1);
}

uint64_t digest_of_file(const char *path)
{
	struct stat named;
	int file = stat(path, &named) == 0 && S_ISREG(named.st_mode)
			   ? open(path, O_RDONLY | O_CLOEXEC)
			   : -1;
	char block[16384];
	uint64_t digest = 0;

	for (ssize_t size = 0; file >= 0 && size >= 0;) {
		size = read(file, block, sizeof block);
		digest_add(&digest, block, size > 0 ? (size_t)size : 0);
		if (size <= 0)
			close_once(&file);
	}
	return digest;
}
