/* The target reboot:, a machine that a command of the user's boots into this side's kernel. */
#include "measure/target/reboot.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/signals.h"
#include "base/text.h"
#include "measure/target/host.h"

#include <stdlib.h>
#include <string.h>

#define BETWEEN_LOOKS_NS (500 * NS_PER_MS)

/* From here up, a status is that of a signal or of ssh, as when the machine goes down. */
enum { CUT_OFF = 129 };

enum { LOOKS_PER_PATIENT_ONE = 10 };

/* There is one machine, so there is one of these. */
static struct {
	const struct target *tried; /* whose command ran last */
	struct errand command;
	enum { BOOT_OVER, BOOT_UNDER_WAY, COMMAND_FAILED, BOOT_OVERDUE, HOST_LOST } state;
	uint64_t deadline_ns;
	struct sighting seen;           /* before that command, and then after its boot */
	const struct target *booted_by; /* whose command made the boot in `seen`, if any did */
	struct sighting first;          /* before any command */
} machine;

static const char *host_of(const struct target *target)
{
	return target->operands.list[0];
}

static bool check(const struct target *target, struct error *error)
{
	return (target->operands.count > 1 && ssh_is_host(host_of(target))) ||
	       FAIL(error,
		    "the target '%s' must name a host and then a command, such as 'reboot:lab1 "
		    "sudo kexec-into /boot/new' (ports and other options belong in ~/.ssh/config)",
		    target->name);
}

static bool mentions_password(const char *complaint)
{
	static const char *const SIGNS[] = {"assword", "terminal", "tty", "uthentication",
					    "askpass"};

	for (size_t i = 0; complaint != NULL && i < COUNT_OF(SIGNS); i++)
		if (strstr(complaint, SIGNS[i]) != NULL)
			return true;
	return false;
}

static bool look_before_reboot(const struct target *target, struct sighting *seen,
			       struct error *error)
{
	struct sighting here = look_at_this_machine(error);

	*seen = host_look(target, AT_LEISURE, error);
	if (interrupted())
		error_set(error, "it was interrupted");
	else if (seen->boot_id == NULL)
		error_set(error,
			  "cannot reach %s: %s (ssh must log in with no password or question)",
			  host_of(target), seen->complaint != NULL ? seen->complaint : "no answer");
	else if (seen->boot_id[0] == '\0')
		error_set(
			error,
			"%s has no /proc/sys/kernel/random/boot_id, so a reboot could not be seen",
			host_of(target));
	else if (text_equal(seen->boot_id, here.boot_id))
		error_set(error,
			  "%s is the machine that kindex runs on, and a reboot would end it (run "
			  "kindex on another machine)",
			  host_of(target));
	sighting_free(&here);
	return !error_is_set(error);
}

static bool reach(const struct target *target, struct error *error)
{
	struct sighting seen;

	if (look_before_reboot(target, &seen, error) && machine.first.boot_id != NULL &&
	    !text_equal(seen.boot_id, machine.first.boot_id))
		error_set(error, "both sides must name one machine, and %s is another",
			  host_of(target));
	sighting_free(&machine.first);
	machine.first = seen;
	return !error_is_set(error);
}

static void take_sighting(struct sighting seen, const struct target *booted_by)
{
	if (!text_equal(seen.boot_id, machine.seen.boot_id))
		machine.booted_by = booted_by;
	sighting_free(&machine.seen);
	machine.seen = seen;
}

static bool run_command(const struct target *target, struct error *error)
{
	struct sighting seen;

	if (!look_before_reboot(target, &seen, error)) {
		sighting_free(&seen);
		return false;
	}
	take_sighting(seen, NULL);

	char *const words =
		words_join(&(struct words){target->operands.list + 1, target->operands.count - 1});
	char *const script =
		text_format("echo " ANSWER " started yes\nexec %s </dev/null\n", words);

	machine.command = host_send(target, script, error);
	machine.tried = target;
	pause_for(BETWEEN_LOOKS_NS / 5);
	machine.state = error_is_set(error) ? COMMAND_FAILED : BOOT_UNDER_WAY;
	machine.deadline_ns = clock_now_ns() + boot_timeout_ns(target->settings);
	free(script);
	free(words);
	return !error_is_set(error);
}

static bool has_command_failed(void)
{
	if (!errand_has_ended(&machine.command) || machine.command.status == 0)
		return false;

	char *const started = errand_answer(&machine.command, "started");
	const bool failed = machine.command.status < CUT_OFF || started == NULL;

	free(started);
	return failed;
}

static void explain_command(struct error *error)
{
	char *const complaint = errand_complaint(&machine.command);

	machine.state = COMMAND_FAILED;
	error_set(error, "its command failed with status %d%s%s%s", machine.command.status,
		  complaint != NULL ? ": " : "", complaint != NULL ? complaint : "",
		  mentions_password(complaint)
			  ? " (nobody can type a password here: log in as root, or allow the "
			    "command with NOPASSWD in sudoers)"
			  : "");
	free(complaint);
}

static void explain_timeout(const struct sighting *last, struct error *error)
{
	const double seconds = (double)boot_timeout_ns(machine.tried->settings) / 1e9;
	char *const complaint = errand_complaint(&machine.command);

	machine.state = last->boot_id == NULL ? HOST_LOST : BOOT_OVERDUE;
	if (machine.state == HOST_LOST)
		error_set(error,
			  "%s did not come back within %g s (if it is only slow, raise "
			  "--boot-timeout)%s%s",
			  host_of(machine.tried), seconds, last->complaint != NULL ? ": " : "",
			  last->complaint != NULL ? last->complaint : "");
	else
		error_set(error, "%s did not reboot: its boot id is the same after %g s%s%s%s",
			  host_of(machine.tried), seconds,
			  errand_has_ended(&machine.command) ? "" : ", and the command still runs",
			  complaint != NULL ? "; it said: " : "",
			  complaint != NULL ? complaint : "");
	free(complaint);
}

/* After an interruption it can be called again. */
static bool await_boot(struct error *error)
{
	for (uint64_t look = 1; machine.state == BOOT_UNDER_WAY; look++) {
		const uint64_t began_ns = clock_now_ns();
		/* The new kernel may be slower to log in to than the old one. */
		const bool is_patient =
			look % LOOKS_PER_PATIENT_ONE == 0 || began_ns > machine.deadline_ns;
		/* A command may fail because it worked, so that is believed only if the machine
		 * stays. */
		const bool has_failed = has_command_failed();
		struct sighting seen =
			host_look(machine.tried, is_patient ? AT_LEISURE : IN_HASTE, error);
		const bool is_new = seen.boot_id != NULL && seen.boot_id[0] != '\0' &&
				    !text_equal(seen.boot_id, machine.seen.boot_id);

		if (interrupted()) {
			sighting_free(&seen);
			return FAIL(error, "it was interrupted");
		}
		if (!is_new && has_failed && seen.boot_id != NULL)
			explain_command(error);
		else if (!is_new && began_ns > machine.deadline_ns)
			explain_timeout(&seen, error);
		else if (is_new || error_is_set(error))
			machine.state = is_new ? BOOT_OVER : COMMAND_FAILED;
		if (is_new)
			take_sighting(seen, machine.tried);
		else
			sighting_free(&seen);
		if (machine.state != BOOT_UNDER_WAY)
			errand_free(&machine.command);
		else
			pause_for(BETWEEN_LOOKS_NS -
				  least(BETWEEN_LOOKS_NS, clock_now_ns() - began_ns));
	}
	return machine.state == BOOT_OVER;
}

static struct link *start(const struct target *target, uint64_t patience_ns, struct error *error)
{
	struct error failure = {0};

	(void)patience_ns;

	const bool has_run = run_command(target, &failure);

	if (!has_run || !await_boot(&failure)) {
		struct link *const refused = link_refused(text_copy(failure.text));

		/* Only a machine that went down and stayed so says anything of the kernel. */
		refused->not_its_fault = !has_run || machine.state != HOST_LOST;
		return refused;
	}

	char *const settled = host_settle(target, error);
	struct link *const link =
		error_is_set(error)
			? NULL
			: start_agent_over_ssh(target, (const char *const[]){UNATTENDED_SSH, NULL},
					       error);

	if (link == NULL) {
		free(settled);
		return NULL;
	}
	link->boot_id = machine.seen.boot_id;
	link_add_fact(link, SETTLED_FACT, settled);
	return link;
}

const struct target *reboot_last_tried(void)
{
	return machine.tried;
}

/* A machine that went down in mid-run may be on its way back. */
static struct sighting await_answer(const struct target *target)
{
	const uint64_t deadline_ns =
		machine.state == HOST_LOST ? 0 : clock_now_ns() + boot_timeout_ns(target->settings);
	struct error error = {0};
	struct sighting seen = host_look(target, AT_LEISURE, &error);

	while (seen.boot_id == NULL && !error_is_set(&error) && !interrupted() &&
	       clock_now_ns() < deadline_ns) {
		sighting_free(&seen);
		pause_for(BETWEEN_LOOKS_NS);
		seen = host_look(target, AT_LEISURE, &error);
	}
	return seen;
}

static char *describe(const struct target *target, const struct sighting *seen)
{
	if (seen->boot_id == NULL || machine.state == BOOT_UNDER_WAY)
		return text_format("%s %s, so its kernel is not known", host_of(target),
				   machine.state == BOOT_UNDER_WAY ? "is rebooting"
								   : "does not answer");
	return text_format(
		"%s is in the kernel %s (%s), booted with \"%s\"%s", host_of(target), seen->kernel,
		seen->kernel_version, seen->boot_arguments,
		machine.state == BOOT_OVERDUE ? ", unless that command still takes effect" : "");
}

char *reboot_whereabouts(const struct target *target)
{
	struct sighting seen = host_look(target, AT_LEISURE, &(struct error){0});
	char *const words = describe(target, &seen);

	sighting_free(&seen);
	return words;
}

static bool agrees(const struct run *run, const char *name, const char *seen)
{
	return run_fact(run, name) == NULL || text_equal(run_fact(run, name), seen);
}

static bool has_kernel_of(const struct sighting *seen, const struct run *run)
{
	return seen->boot_id != NULL && agrees(run, "kernel", seen->kernel) &&
	       agrees(run, "kernel_version", seen->kernel_version) &&
	       agrees(run, "boot_arguments", seen->boot_arguments);
}

const struct sighting *reboot_first_sighting(void)
{
	return &machine.first;
}

static bool is_home(const struct target *home, const struct run *first_boot,
		    const struct sighting *seen)
{
	const struct target *const booted_by =
		text_equal(seen->boot_id, machine.seen.boot_id) ? machine.booted_by : NULL;

	if (machine.state == BOOT_UNDER_WAY ||
	    (machine.state == BOOT_OVERDUE && machine.tried != home))
		return false;
	/* The other side may differ in what cannot be seen from here, such as its modules. */
	if (booted_by != NULL && booted_by != home)
		return false;
	return first_boot != NULL ? has_kernel_of(seen, first_boot) : booted_by == home;
}

char *reboot_go_home(const struct target *home, const struct run *first_boot)
{
	struct error error = {0};

	if (machine.state == BOOT_UNDER_WAY && !home->settings->quiet)
		fprintf(stderr,
			"Waiting for %s, to leave it in side A's kernel (Ctrl-C gives up)...\n",
			host_of(home));
	await_boot(&(struct error){0});

	struct sighting seen = await_answer(home);
	/* What has just failed is not tried again. */
	const bool may_work =
		machine.tried != home ||
		(machine.state == BOOT_OVER && !text_equal(seen.boot_id, machine.seen.boot_id));

	if (seen.boot_id != NULL && !interrupted() && may_work &&
	    !is_home(home, first_boot, &seen)) {
		if (!home->settings->quiet)
			fprintf(stderr,
				"Booting %s back into side A's kernel (Ctrl-C gives up)...\n",
				host_of(home));
		if (!(run_command(home, &error) && await_boot(&error)))
			complain("%s: %s", home->name, error.text);
		sighting_free(&seen);
		seen = host_look(home, AT_LEISURE, &(struct error){0});
	}

	char *const elsewhere = is_home(home, first_boot, &seen) ? NULL : describe(home, &seen);

	sighting_free(&seen);
	return elsewhere;
}

const struct target_kind REBOOT_TARGET = {
	.prefix = "reboot:",
	.operand = "HOST COMMAND",
	.needs = "a host and a command",
	.help = "another machine, which that command reboots",
	.is_far = true,
	.reboots = true,
	.has_own_files = true,
	.check = check,
	.reach = reach,
	.start = start,
};
