#include "harness/harness.h"

#include "base/io.h"
#include "base/number.h"
#include "base/platform/platform.h"
#include "base/signals.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { USUAL_SLICE_MS = 10 };

static volatile sig_atomic_t resumed;

static void note_resumption(int number)
{
	(void)number;
	resumed = 1;
}

/* Asked for, since a handler for SIGCHLD would run in every loop of spawn. */
static bool helper_was_resumed(void)
{
	siginfo_t news = {0};

	return waitid(P_ALL, 0, &news, WCONTINUED | WNOHANG) == 0 && news.si_pid != 0;
}

static uint64_t in_ns(struct timeval time)
{
	return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_usec * NS_PER_US;
}

static struct usage usage_since(struct usage start, uint64_t sharers)
{
	struct rusage own;
	struct rusage children;

	must(getrusage(RUSAGE_SELF, &own), "getrusage");
	must(getrusage(RUSAGE_CHILDREN, &children), "getrusage");
	return (struct usage){
		.user_ns =
			(in_ns(own.ru_utime) + in_ns(children.ru_utime)) / sharers - start.user_ns,
		.system_ns = (in_ns(own.ru_stime) + in_ns(children.ru_stime)) / sharers -
			     start.system_ns,
	};
}

static void describe(struct description *description)
{
	description->scale = LOOP.scale;
	description->unsliced = LOOP.unsliced;
	description->one_process = LOOP.one_process;
	description->wakes_other_cpu = LOOP.wakes_other_cpu;
	description->takes_threads = LOOP.serve_threads != NULL;
	description->version = test_version();
	description->slice_ms = LOOP.slice_ms > 0 ? LOOP.slice_ms : USUAL_SLICE_MS;
	description->counted_loops = LOOP.counted_loops;
	description->counted_margin_permille = LOOP.counted_margin_permille;
	snprintf(description->label, sizeof description->label, "%s",
		 LOOP.label != NULL ? LOOP.label : "");
	snprintf(description->unit, sizeof description->unit, "%s",
		 LOOP.unit != NULL ? LOOP.unit : "lps");
	snprintf(description->summary, sizeof description->summary, "%s", test_summary());
}

static bool is_probed(void)
{
	return LOOP.one_process || LOOP.unsliced;
}

static struct tally run_window(struct pacer *pacer, struct pacer *probing,
			       const struct request *request)
{
	const uint64_t lead_in_ns = request->window.open - request->window.start;
	const uint64_t length_ns = request->window.close - request->window.open;
	const bool shared = request->kind == REQUEST_SLICE_SHARED;
	struct tally tally;

	if (request->kind == REQUEST_SLICE_PINNED || (is_probed() && !shared)) {
		platform_move_to_cpu(request->cpu);

		const int32_t first_cpu = platform_current_cpu();

		tally = pacer_run_probed(probing, lead_in_ns, length_ns);
		tally.first_cpu = first_cpu;
		tally.cpu = platform_current_cpu();
		return tally;
	}
	tally = shared ? pacer_run_shared(pacer, &request->window)
		       : pacer_run_alone(pacer, lead_in_ns, length_ns);
	/* One probe cannot vouch for this slice, but many tell what state the machine was in. */
	tally.mean = probe_cpu(pacer);
	return tally;
}

static struct tally run_slice(struct pacer *pacer, struct pacer *probing,
			      const struct request *request)
{
	resumed = 0;
	if (LOOP.latencies != NULL)
		LOOP.latencies->opens_ns = request->window.open;

	struct tally tally = request->loops > 0 ? pacer_run_counted(pacer, request)
						: run_window(pacer, probing, request);

	if (LOOP.rest != NULL)
		LOOP.rest();

	const double counted = LOOP.work_done != NULL ? LOOP.work_done(tally.ns) : 0;

	if (counted > 0) {
		tally.loops = counted;
		pacer->loops_made += (uint64_t)tally.loops;
	}
	tally.suspended = helper_was_resumed() || resumed != 0;
	return tally;
}

void serve_agent(int requests, void (*set_up)(void), uint64_t sharers)
{
	struct pacer pacer = pacer_for(LOOP.run, LOOP.batch_us);
	struct pacer probing = pacer_for_probing(LOOP.run, LOOP.batch_us);
	struct usage at_start = {0};
	struct request request;

	signal_set(SIGCONT, note_resumption);
	while (read_all(requests, &request, sizeof request)) {
		struct reply reply = {.copy = request.copy};

		if (request.kind == REQUEST_DESCRIBE) {
			describe(&reply.description);
		} else if (request.kind == REQUEST_SET_UP) {
			if (request.cpu == CPU_OF_COPY)
				request.cpu = (int32_t)request.copy;
			/* First, so that its helpers inherit it. */
			if (request.cpu >= 0 && !platform_confine_to_cpu(request.cpu))
				loop_skip("it cannot be pinned");
			set_up();
			reply.readiness = (struct readiness){is_probed(), LOOP.unsliced,
							     LOOP.latencies != NULL};
		} else if (request.kind == REQUEST_LATENCIES && LOOP.latencies != NULL) {
			LOOP.latencies->fill_page(&reply.page, request.loops);
		} else if (request.kind == REQUEST_FINISH) {
			if (LOOP.tear_down != NULL)
				LOOP.tear_down();
			reply.usage = usage_since(at_start, sharers);
			reply.usage.loops = pacer.loops_made + probing.loops_made;
			reply.usage.user_ns -=
				least(reply.usage.user_ns,
				      (uint64_t)(pacer.probes_ns + probing.probes_ns));
		} else {
			/* Only now have all the threads of the process been set up. */
			if (pacer.loops_made + probing.loops_made == 0)
				at_start = usage_since((struct usage){0}, sharers);
			reply.tally = run_slice(&pacer, &probing, &request);
		}
		if (!write_all(STDOUT_FILENO, &reply, sizeof reply))
			return;
	}
}
