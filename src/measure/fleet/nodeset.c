#include "measure/fleet/fleet.h"

#include "base/child.h"
#include "base/io.h"
#include "measure/target/target.h"
#include "model/fleet.h"

#include <ctype.h>
#include <string.h>

enum { MOST_HOSTS = 100000 };

static void add_host(struct fleet *fleet, const char *name, struct error *error)
{
	if (!ssh_is_host(name) || name[0] == '@' || strchr(name, '/') != NULL)
		error_set(error, "-w: '%s' is no host name", name);
	if (fleet->count == MOST_HOSTS)
		error_set(error, "-w: a fleet has at most %d hosts", MOST_HOSTS);
	APPEND(fleet->hosts, fleet->count)->name = text_copy(name);
}

/* ClusterShell pastes the name of a group into a shell command. */
static bool is_plain_set(const char *nodes)
{
	for (const char *letter = nodes; *letter != '\0'; letter++)
		if (!isalnum((unsigned char)*letter) && strchr("._-@:%+/*,!&^[]", *letter) == NULL)
			return false;
	return nodes[0] != '-';
}

struct fleet fleet_of_nodes(const char *nodes, struct error *error)
{
	const char *const words[] = {"nodeset", "--expand", "--separator", "\\n",
				     "--",      nodes,      NULL};
	struct line_reader names = {0};
	struct fleet fleet = {0};
	char cause[CAUSE_BYTES];
	struct line line;
	int status = 0;

	if (!is_plain_set(nodes)) {
		error_set(error, "-w: '%s' is no set of host names", nodes);
		return fleet;
	}
	names.descriptor = child_capture((struct child_plan){.words = words, .input = NO_INPUT},
					 &status, cause, error);
	if (names.descriptor < 0)
		error_set(error, "fleet needs ClusterShell: %s (install clustershell)", cause);
	while (status == 0 && !error_is_set(error) && lines_next(&names, &line))
		if (line.length > 0)
			add_host(&fleet, line.text, error);
	close_once(&names.descriptor);
	if (fleet.count == 0)
		error_set(
			error,
			"-w: ClusterShell finds no host in '%s' (give a set such as 'node[1-50]')",
			nodes);
	return fleet;
}
