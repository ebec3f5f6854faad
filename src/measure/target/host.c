#include "measure/target/host.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/signals.h"
#include "model/run/run.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LEAST_CONNECT_S = 5, PATIENCE_FACTOR = 3, IDLE_S = 5, MOST_SETTLE_S = 180 };

#define LEAST_PATIENCE_NS (30 * NS_PER_SECOND)

/* printf, since echo may take a backslash for an escape. */
static const char LOOK[] = "say() { printf '" ANSWER " %s %s\\n' \"$1\" \"$2\"; }\n"
			   "{ read -r id </proc/sys/kernel/random/boot_id; } 2>/dev/null\n"
			   "{ read -r arguments </proc/cmdline; } 2>/dev/null\n"
			   "say kernel \"$(uname -r)\"\n"
			   "say kernel_version \"$(uname -v)\"\n"
			   "say boot_arguments \"$arguments\"\n"
			   "say boot_id \"$id\"\n";

/* A second is idle if all work, and waiting for disks, took under 10 ticks and 0.5% of the rest. */
static const char AWAIT_IDLE[] =
	"ticks() {\n"
	"read -r name user nice system idle disk irq soft rest </proc/stat || exit\n"
	"busy=$((user + nice + system + disk + irq + soft))\n"
	"}\n"
	"ticks; quiet=0\n"
	"while [ $((left -= 1)) -ge 0 ]; do\n"
	"was_busy=$busy was_idle=$idle\n"
	"sleep 1; ticks\n"
	"[ $((busy - was_busy)) -le $((10 + (idle - was_idle) / 200)) ] && quiet=$((quiet + 1)) || "
	"quiet=0\n"
	"[ $quiet -lt $needed ] || { echo " ANSWER " idle yes; exit; }\n"
	"done\n"
	"echo " ANSWER " idle no\n";

/* Of the first login. A later one that takes far longer has met a machine that is down. */
static uint64_t login_ns;

static struct errand send_within(const struct target *target, const char *script,
				 uint64_t connect_s, struct error *error)
{
	char *const connect = text_format("ConnectTimeout=%" PRIu64, connect_s);
	/* kexec closes no connection, so only a packet to the new kernel ends one. */
	const char *const options[] = {UNATTENDED_SSH, "ServerAliveInterval=2",
				       "ServerAliveCountMax=5", login_ns > 0 ? connect : NULL,
				       NULL};
	struct words command = ssh_command(target->operands.list[0], options);
	const struct errand errand = errand_start(&command, script, error);

	words_free(&command);
	free(connect);
	return errand;
}

static uint64_t ample_connect_s(void)
{
	return greatest(LEAST_CONNECT_S, PATIENCE_FACTOR * login_ns / NS_PER_SECOND + 1);
}

struct errand host_send(const struct target *target, const char *script, struct error *error)
{
	return send_within(target, script, ample_connect_s(), error);
}

static struct sighting sighting_of(struct errand *errand, uint64_t patience_ns)
{
	errand_finish(errand, clock_now_ns() + patience_ns);

	const struct sighting sighting = {
		errand_answer(errand, "boot_id"), errand_answer(errand, "kernel"),
		errand_answer(errand, "kernel_version"), errand_answer(errand, "boot_arguments"),
		errand_complaint(errand)};

	errand_free(errand);
	return sighting;
}

struct sighting host_look(const struct target *target, enum haste haste, struct error *error)
{
	const uint64_t began = clock_now_ns();
	const uint64_t patience_ns = PATIENCE_FACTOR * target->settings->timeout_ns;
	struct errand errand = send_within(
		target, LOOK, haste == IN_HASTE ? login_ns / NS_PER_SECOND + 1 : ample_connect_s(),
		error);
	const struct sighting sighting = sighting_of(
		&errand, login_ns == 0
				 ? greatest(patience_ns, LEAST_PATIENCE_NS)
				 : greatest(least(patience_ns, boot_timeout_ns(target->settings)),
					    PATIENCE_FACTOR * login_ns + NS_PER_SECOND));

	if (login_ns == 0 && sighting.boot_id != NULL)
		login_ns = clock_now_ns() - began;
	return sighting;
}

struct sighting look_at_this_machine(struct error *error)
{
	struct words command = {0};

	words_add(&command, "/bin/sh");

	struct errand errand = errand_start(&command, LOOK, error);

	words_free(&command);
	return sighting_of(&errand, LEAST_PATIENCE_NS);
}

void sighting_free(struct sighting *sighting)
{
	free(sighting->boot_id);
	free(sighting->kernel);
	free(sighting->kernel_version);
	free(sighting->boot_arguments);
	free(sighting->complaint);
	*sighting = (struct sighting){0};
}

static char *await_idle(const struct target *target, struct error *error)
{
	char *const script =
		text_format("left=%d needed=%d\n%s", MOST_SETTLE_S, IDLE_S, AWAIT_IDLE);
	struct errand errand = host_send(target, script, error);

	errand_finish(&errand, clock_now_ns() + NS_PER_SECOND * 2 * MOST_SETTLE_S);

	char *const answer = errand_answer(&errand, "idle");
	const bool is_idle = answer != NULL && answer[0] == 'y';

	if (answer != NULL && !is_idle)
		complain("%s is still busy after %d s, and is measured as it is (--settle sets a "
			 "fixed wait)",
			 target->operands.list[0], MOST_SETTLE_S);
	free(answer);
	free(script);
	errand_free(&errand);
	return text_copy(is_idle ? SETTLED_IDLE : "not seen idle");
}

char *host_settle(const struct target *target, struct error *error)
{
	if (!target->settings->has_settle)
		return await_idle(target, error);
	pause_for(target->settings->settle_ns);
	return text_format("for %g s", (double)target->settings->settle_ns / 1e9);
}
