/* The loop of `write-null` and of `null-syscall`. A change here changes both workloads. */
#ifndef KINDEX_WRITE_NULL_H
#define KINDEX_WRITE_NULL_H

#include "loop.h"

#include <fcntl.h>

static _Thread_local int null_device;

static inline void open_null(void)
{
	null_device = must_or_skip(open("/dev/null", O_WRONLY), "/dev/null");
}

static inline void write_null(uint64_t loops)
{
	while (loops-- > 0)
		must_move(write(null_device, "", 1), 1, "write");
}

#endif
