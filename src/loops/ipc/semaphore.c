/* A set is looked up, checked and locked, and nobody has to sleep. */
#include "base/platform/linux_calls.h"
#include "harness/paths.h"
#include "harness/scratch.h"

#include <sys/sem.h>

static _Thread_local int set;

static void set_up(void)
{
	set = scratch_ipc(JANITOR_SEMAPHORE);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		must(enter_semop(set, &(struct sembuf){.sem_op = 1}), "semop");
		must(semop(set, &(struct sembuf){.sem_op = -1, .sem_flg = IPC_NOWAIT}, 1), "semop");
	}
}

const struct loop LOOP = {
	.name = "semaphore",
	.suite = "ipc",
	.label = "System V Semaphore",
	.summary = "raise and lower a System V semaphore",
	.options = "SYSVIPC",
	.version = 1,
	PATH_TEST(5000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.tear_down = scratch_remove,
};
