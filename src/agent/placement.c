#include "agent/agent.h"

#include "base/platform/platform.h"
#include "base/text.h"

/* Enough for a share, and cheap at any number of copies. */
enum { MOST_WATCHED = 16 };

void placement_begin(struct group *group)
{
	if (!text_equal(group->launch.test, "context1") || group->launch.in_threads)
		return;
	for (size_t i = 0; i < group->copy_count && i < MOST_WATCHED; i++)
		group->copies[i].partner = platform_child_of(group->copies[i].process);
}

void placement_write(const struct group *group, struct writer *out)
{
	uint64_t pairs = 0;
	uint64_t together = 0;

	for (size_t i = 0; i < group->copy_count; i++) {
		const struct copy *const copy = &group->copies[i];
		const int32_t cpu = copy->partner > 0 ? platform_cpu_of(copy->partner) : -1;

		pairs += cpu >= 0;
		together += cpu >= 0 && cpu == platform_cpu_of(copy->process);
	}
	if (pairs > 0) {
		writer_whole(out, "pairs", pairs);
		writer_whole(out, "together", together);
	}
}
