/* A queue is looked up and locked, and a message is allocated, counted and freed. */
#include "harness/paths.h"
#include "harness/scratch.h"

#include <sys/msg.h>

static _Thread_local int queue;

static void set_up(void)
{
	queue = scratch_ipc(JANITOR_QUEUE);
}

static void run(uint64_t loops)
{
	struct {
		long type;
		char text[64];
	} message = {.type = 1};

	while (loops-- > 0) {
		must(msgsnd(queue, &message, sizeof message.text, IPC_NOWAIT), "msgsnd");
		must_move(msgrcv(queue, &message, sizeof message.text, 0, IPC_NOWAIT),
			  sizeof message.text, "msgrcv");
	}
}

const struct loop LOOP = {
	.name = "msg-queue",
	.suite = "ipc",
	.label = "System V Message Queue",
	.summary = "send and receive 64 bytes on a System V queue",
	.options = "SYSVIPC",
	.version = 1,
	PATH_TEST(5000),
	ONE_TASK,
	THREAD_SAFE,
	.set_up = set_up,
	.run = run,
	.tear_down = scratch_remove,
};
