/* Passes each request to what carries it out, and answers those that only ask. */
#include "agent/agent.h"

#include "agent/group.h"
#include "base/base.h"
#include "base/number.h"
#include "model/catalog.h"
#include "model/loop_protocol.h"

static void list_catalog(struct agent *agent, struct record *request)
{
	struct error error = {0};
	struct catalog catalog = catalog_read(agent->folder, &error);

	(void)request;
	die_on(&error);
	for (size_t i = 0; i < catalog.count; i++) {
		writer_begin(&agent->out, "entry");
		writer_text(&agent->out, "test", catalog.entries[i].test);
		writer_text(&agent->out, "suite", catalog.entries[i].suite);
		writer_end(&agent->out);
	}
	catalog_free(&catalog);
}

static void describe_machine(struct agent *agent, struct record *request)
{
	facts_write_machine(&agent->out);
	if (record_find(request, "config") != NULL)
		facts_write_config(&agent->out);
	if (record_find(request, "log") != NULL)
		facts_follow_log(&agent->out);
}

static void describe_shell(struct agent *agent, struct record *request)
{
	(void)request;
	facts_write_shell(&agent->out);
}

static void report_state(struct agent *agent, struct record *request)
{
	(void)request;
	facts_write_state(&agent->out);
}

static void describe_test(struct agent *agent, struct record *request)
{
	struct group *const group = group_start(launch_from(agent->folder, request, 1));

	if (!sample_exchange(agent, group, (struct request){.kind = REQUEST_DESCRIBE}))
		return;

	const struct description *const description = &group->copies[0].reply.description;

	writer_begin(&agent->out, "description");
	writer_text(&agent->out, "test", group->launch.test);
	writer_whole(&agent->out, "version", description->version);
	writer_whole(&agent->out, "slice_ns", description->slice_ms * NS_PER_MS);
	writer_whole(&agent->out, "counted_loops", description->counted_loops);
	writer_real(&agent->out, "counted_margin", description->counted_margin_permille / 10.0);
	writer_text(&agent->out, "unit", description->unit);
	if (description->scale > 0)
		writer_real(&agent->out, "scale", description->scale);
	if (description->unsliced)
		writer_whole(&agent->out, "unsliced", 1);
	if (description->one_process)
		writer_whole(&agent->out, "one_process", 1);
	if (description->wakes_other_cpu)
		writer_whole(&agent->out, "wakes_other_cpu", 1);
	if (description->takes_threads)
		writer_whole(&agent->out, "threads", 1);
	writer_text(&agent->out, "label", description->label);
	writer_text(&agent->out, "text", description->summary);
	writer_end(&agent->out);
	group_end(group);
}

void requests_carry_out(struct agent *agent, struct record *request)
{
	static const struct {
		const char *type;
		void (*carry_out)(struct agent *, struct record *);
	} HANDLERS[] = {
		{"slice", sample_run_slice},   {"start", sample_start},
		{"finish", sample_finish},     {"state", report_state},
		{"describe", describe_test},   {"catalog", list_catalog},
		{"machine", describe_machine}, {"drop", sample_drop},
		{"shell", describe_shell},     {"pinned", sample_run_pinned_slice},
	};

	for (size_t i = 0; i < COUNT_OF(HANDLERS); i++) {
		if (!record_is(request, HANDLERS[i].type))
			continue;
		HANDLERS[i].carry_out(agent, request);
		if (request->bad_key != NULL)
			die("agent: the request '%s' has a bad %s", request->type,
			    request->bad_key);
		return;
	}
	die("agent: unknown request '%s' (are its programs from another version?)", request->type);
}
