/* A segment gets an id and a file of tmpfs, which is mapped, faulted in and freed. */
#include "harness/pages.h"
#include "harness/paths.h"
#include "harness/scratch.h"

#include <sys/shm.h>

static _Thread_local key_t key;

static void set_up(void)
{
	key = scratch_ipc(JANITOR_SEGMENT_KEY);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		const int segment =
			must(shmget(key, page_bytes(), IPC_CREAT | IPC_EXCL | 0600), "shmget");
		unsigned char *const start = shmat(segment, NULL, 0);

		must((intptr_t)start == -1 ? -1 : 0, "shmat");
		write_each_page(start, 1);
		must(shmdt(start), "shmdt");
		must(shmctl(segment, IPC_RMID, NULL), "shmctl");
	}
}

const struct loop LOOP = {
	.name = "shm-sysv",
	.suite = "mm",
	.label = "System V Shared Memory",
	.summary = "create, attach, touch, detach and remove a segment",
	.options = "SYSVIPC",
	.version = 1,
	PATH_TEST(1000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.counted_margin_permille = 40,
	.tear_down = scratch_remove,
};
