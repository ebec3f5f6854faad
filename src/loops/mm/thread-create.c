/* clone, a stack's first faults, exit and a futex. libc would reuse a stack of its own. */
#include "harness/pages.h"
#include "harness/paths.h"

#include <pthread.h>

/* As glibc gives, which is room for a huge page. */
enum { STACK_BYTES = 8 * MEBIBYTE };

static void *do_nothing(void *nothing)
{
	return nothing;
}

static void must_pass(int error, const char *call)
{
	if (error != 0)
		loop_fail_call(call, error);
}

static void set_up(void)
{
	require_address_space(STACK_BYTES);
}

static void run(uint64_t loops)
{
	while (loops-- > 0) {
		unsigned char *const stack = must_map(
			enter_anonymous_map(STACK_BYTES, READ_WRITE, MAP_PRIVATE | MAP_OF_STACK));
		pthread_attr_t attributes;
		pthread_t thread; /* NOLINT(cppcoreguidelines-init-variables): an opaque type */

		must_pass(pthread_attr_init(&attributes), "pthread_attr_init");
		must_pass(pthread_attr_setstack(&attributes, stack, STACK_BYTES),
			  "pthread_attr_setstack");
		must_pass(pthread_create(&thread, &attributes, do_nothing, NULL), "pthread_create");
		must_pass(pthread_join(thread, NULL), "pthread_join");
		must_pass(pthread_attr_destroy(&attributes), "pthread_attr_destroy");
		must_unmap(stack, STACK_BYTES);
	}
}

const struct loop LOOP = {
	.name = "thread-create",
	.suite = "mm",
	.label = "Thread Creation",
	.summary = "start an empty thread on a fresh stack of 8 MiB, and join it",
	.options = "FUTEX",
	.version = 2,
	PATH_TEST(250),
	SEVERAL_TASKS,
	THREAD_SAFE,
	.counted_margin_permille = 40,
	.set_up = set_up,
	.run = run,
};
