#include "base/io.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool write_all(int descriptor, const void *data, size_t size)
{
	const char *next = data;

	while (size > 0) {
		const ssize_t moved = write(descriptor, next, size);

		if (moved < 0 && errno == EINTR)
			continue;
		if (moved < 0)
			return false;
		next += moved;
		size -= (size_t)moved;
	}
	return true;
}

bool read_all(int descriptor, void *data, size_t size)
{
	char *next = data;

	while (size > 0) {
		errno = 0;

		const ssize_t moved = read(descriptor, next, size);

		if (moved < 0 && errno == EINTR)
			continue;
		if (moved <= 0)
			return false;
		next += moved;
		size -= (size_t)moved;
	}
	return true;
}

bool open_pipe(int ends[2])
{
	return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
	       fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void close_once(int *descriptor)
{
	if (*descriptor >= 0)
		close(*descriptor);
	*descriptor = -1;
}

void occupy_standard_descriptors(void)
{
	for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
		/* An initramfs may have no /dev/null, but it has a root. */
		if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
			(void)open("/", O_RDONLY);
	}
}
