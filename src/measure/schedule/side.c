#include "measure/schedule/schedule.h"

#include "base/base.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "measure/schedule/internal.h"
#include "measure/target/guest.h"
#include "measure/target/target.h"

#include <inttypes.h>
#include <stdlib.h>

/* A short --timeout is meant for tests, and must not fail an agent that is slow to start. */
#define START_PATIENCE_NS (10 * NS_PER_SECOND)

/* A boot, or a login and a copy, come on top of starting the agent. */
enum { JOURNEY_PATIENCE_FACTOR = 3 };

static uint64_t greeting_patience(const struct side *side)
{
	const uint64_t timeout_ns = side->settings->timeout_ns;

	if (side->target->kind->is_guest && side->settings->boot_timeout_ns > 0)
		return side->settings->boot_timeout_ns;
	if (side->target->kind->is_guest)
		return least(JOURNEY_PATIENCE_FACTOR * timeout_ns, boot_timeout_ns(side->settings));
	return side->target->kind->is_far ? JOURNEY_PATIENCE_FACTOR * timeout_ns
					  : greatest(timeout_ns, START_PATIENCE_NS);
}

char *side_enter(const struct side *side)
{
	const struct target *const target = side->target;

	return target->kind->enter != NULL ? target->kind->enter(target, side->settings->timeout_ns)
					   : NULL;
}

bool side_start(struct side *side, const struct target *target, const struct settings *settings,
		struct error *error)
{
	side->settings = settings;
	side->target = target;

	char *const failure = side_enter(side);

	if (failure != NULL)
		error_set(error, "nothing was measured: %s", failure);
	else
		side->link = target->kind->start(target, greeting_patience(side), error);
	free(failure);
	return side->link != NULL;
}

void side_explain_failure(const struct side *side, const char *lead)
{
	complain("%s: %s", lead, side->link->failure);
	if ((side->at_fault || side->link->emulator_failed) && side->link->console >= 0)
		console_show_end(side->link->console);
}

bool side_greet(struct side *side, struct error *error)
{
	const uint64_t patience_ns = greatest(side->settings->timeout_ns, START_PATIENCE_NS);

	link_greet(side->link, greeting_patience(side));
	head_compose(side, patience_ns, error);
	if (side->link->failure == NULL || error_is_set(error))
		return !error_is_set(error);

	char *const lead =
		side->boot > 1
			? text_format("boot %" PRIu64 " failed: %s", side->boot, side->target->name)
			: text_format("nothing was measured: %s", side->target->name);

	side->at_fault = !interrupted() && !side->link->not_its_fault;
	kernel_find_boot_splat(side);
	side_explain_failure(side, lead);
	free(lead);
	return false;
}

bool side_open(struct side *side, const struct target *target, const struct settings *settings,
	       struct error *error)
{
	if (!side_start(side, target, settings, error))
		return false;
	if (side_greet(side, error))
		return true;
	side_close(side);
	return false;
}

void side_close(struct side *side)
{
	link_close(side->link);
	for (size_t i = 0; side->tests != NULL && i < side->catalog.count; i++) {
		free(side->tests[i].summary);
		call_tree_free(&side->tests[i].tree);
		free(side->tests[i].lowest);
	}
	free(side->tests);
	catalog_free(&side->catalog);
	writer_free(&side->file);
	splat_finder_free(&side->watch.splats);
	free(side->host);
	free(side->boot_id);
	free(side->build_id);
	words_free(&side->options);
	line_tables_close(side->line_tables);
}

struct side_test *side_find_test(const struct side *side, const char *name)
{
	for (size_t i = 0; i < side->catalog.count; i++)
		if (text_equal(side->tests[i].agent_name, name) &&
		    side->tests[i].mode == side->mode)
			return &side->tests[i];
	return NULL;
}
