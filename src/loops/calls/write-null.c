/* A descriptor lookup and the VFS's checks, for a driver that copies nothing. */
#include "call.h"
#include "write_null.h"

const struct loop LOOP = {
	.name = "write-null",
	.label = "Call write to /dev/null",
	.summary = "write one byte to /dev/null",
	.version = 1,
	ONE_CALL,
	THREAD_SAFE,
	.set_up = open_null,
	.run = write_null,
};
