/* Descriptor chores. Each returns false with errno set. */
#ifndef KINDEX_IO_H
#define KINDEX_IO_H

#include <stdbool.h>
#include <stddef.h>

bool write_all(int descriptor, const void *data, size_t size);

/* At the end of input, errno is 0. */
bool read_all(int descriptor, void *data, size_t size);

/* Both ends close on exec. */
bool open_pipe(int ends[2]);

/* Closes a descriptor that is open, and marks it -1. */
void close_once(int *descriptor);

/* Fills any of descriptors 0 to 2 that is closed, so that no file of ours lands there. */
void occupy_standard_descriptors(void);

#endif
