/* What the parts of the agent share. docs/development.md lists its requests and their answers. */
#ifndef KINDEX_AGENT_AGENT_H
#define KINDEX_AGENT_AGENT_H

#include "agent/group.h"
#include "base/platform/cores.h"
#include "model/agent_protocol.h"
#include "model/record/writer.h"

#include <stdbool.h>
#include <stdint.h>

struct agent {
	const char *folder; /* of the test programs */
	struct writer out;
};

void requests_carry_out(struct agent *agent, struct record *request);

/* samples.c. Each carries out one kind of request. */
void sample_start(struct agent *agent, struct record *request);
void sample_run_slice(struct agent *agent, struct record *request);
void sample_run_pinned_slice(struct agent *agent, struct record *request);
void sample_finish(struct agent *agent, struct record *request);
void sample_drop(struct agent *agent, struct record *request);

/* group_exchange, which reports and ends a group that fails. `group` may be NULL. */
bool sample_exchange(struct agent *agent, struct group *group, struct request request);

/* facts.c. Describes the machine that the agent runs on. */

/* One `machine` record a fact. A fact that is not known has a name and no value. */
void facts_write_machine(struct writer *out);

/* Two more: which shell the suite `shell` gets, and in which locale it really sorts. */
void facts_write_shell(struct writer *out);

/* The file with the running kernel's configuration, in `config` records of hexadecimal. */
void facts_write_config(struct writer *out);

/* A `log` record for each message that the kernel has kept, and later for each new one. */
void facts_follow_log(struct writer *out);

/* One `state` record: both clocks, load, steal time and taint. New `log` records come first. */
void facts_write_state(struct writer *out);

/* init.c. The agent as process 1 of a kernel: guest. */
bool init_is_due(void);

/* Makes the port to the host standard input and output, and waits for the kernel to settle. */
void init_take_over(void);

/* The controllers of the tests' cgroup; NULL outside a guest. */
const char *init_cgroups(void);

/* mounts.c. Both end the program if they fail. */
void mounts_load_modules(void);
void mounts_cover_tmp(const char *file_system, bool has_disk);

/* counting.c. What the agent tells the emulator's plugin, if there is one. */

/* Once the guest has booted. */
void counting_begin(const struct guest_settings *settings);

/* For a `slice` request with `loops`. It tells the plugin what to count. */
struct request counting_begin_slice(const struct group *group, struct record *request);
void counting_end_slice(const struct tally *total);

/* watch.c. The agent's one place to wait, so that it always notices a signal or the end of its
 * input. */
void watch_begin(void);

/* Sleeps until `descriptor` can be read, which gives true, or a signal comes, or `limit_ns` has
 * passed. Exits when the agent is told to end. While it waits for anything but its input, no
 * input is due, so any that comes means that the other side has gone. */
bool watch_wait(int descriptor, uint64_t limit_ns);

/* How often the agent has found itself, or the machine, resumed after a suspension. */
uint64_t watch_resumptions(void);

/* cycles.c. Slices that are probed throughout: the test's own where probes see all its work, and
 * otherwise those of a second copy, whose processes are pinned to one CPU. */
struct probed {
	struct tally tally;
	uint64_t stolen_ns;
	bool is_pinned;
};

const struct cores *cycles_cores(void);

/* 0 if the clock can time a probe. With any other, nothing that the probes say is recorded. */
uint64_t cycles_clock_step_ns(void);

/* After set-up. `round` picks the CPU. A failure of the pinned copy becomes the group's. */
void cycles_begin(struct group *group, struct launch launch, uint64_t round);

/* Runs a slice, and then the pinned copy's if that is wanted. False if the group has failed. */
bool cycles_exchange(struct group *group, struct request slice, bool with_pinned,
		     struct probed *probed);

/* The second half of that alone: the pinned copy's turn for a slice of this length. */
bool cycles_run_pinned(struct group *group, uint64_t slice_ns, struct probed *probed);

bool cycles_are_sound(const struct probed *probed);

/* Adds to a record, if they are sound. */
void cycles_write(const struct probed *probed, struct writer *out);

/* placement.c. Where the scheduler put context1's two processes. It is watched from outside,
 * between slices, since that program must stay as it is. */

/* After set-up. Does nothing for another test. */
void placement_begin(struct group *group);

/* Adds to a slice record how many pairs were seen, and how many of them shared a CPU. */
void placement_write(const struct group *group, struct writer *out);

#endif
