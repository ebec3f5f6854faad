/* --threads: each copy is a thread, to which the main one hands the agent's requests. */
#include "harness/harness.h"

#include "base/base.h"
#include "base/io.h"
#include "base/platform/platform.h"

#include <pthread.h>
#include <stdlib.h>

struct worker {
	uint64_t number;
	int requests[2];
};

static struct worker *workers;

bool loop_in_threads(void)
{
	return workers != NULL;
}

void loop_start_thread(void *(*body)(void *), void *context)
{
	pthread_t thread; /* NOLINT(cppcoreguidelines-init-variables): an opaque type */
	const int error = pthread_create(&thread, NULL, body, context);

	/* Each thread reserves a stack of some megabytes. */
	if (error == EAGAIN && platform_limits_address_space())
		loop_skip_call("pthread_create (see ulimit -v)", error);
	if (error != 0)
		loop_fail_call("pthread_create", error);
	pthread_detach(thread);
}

/* So that no set-up has to be safe against another. */
static void set_up_in_turn(void)
{
	static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

	pthread_mutex_lock(&turn);
	set_up_test();
	pthread_mutex_unlock(&turn);
}

static void *serve_one(void *context)
{
	const struct worker *const worker = context;

	thread_number = worker->number;
	serve_agent(worker->requests[0], set_up_in_turn, loop_copies());
	return NULL;
}

void loop_serve_threads(void)
{
	const uint64_t count = loop_copies();
	struct request request;

	workers = allocate((size_t)count, sizeof *workers);
	for (uint64_t i = 0; i < count; i++) {
		workers[i].number = i;
		if (!open_pipe(workers[i].requests))
			loop_fail_call("pipe", errno);
		loop_start_thread(serve_one, &workers[i]);
	}
	while (read_all(STDIN_FILENO, &request, sizeof request) && request.copy < count)
		write_all(workers[request.copy].requests[1], &request, sizeof request);
}
