#include "measure/fleet/fleet.h"

#include "base/child.h"
#include "base/text.h"
#include "measure/target/target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_HOSTS = 100000 };

static void add_host(struct fleet *fleet, const char *name)
{
	if (!ssh_is_host(name) || name[0] == '@' || strchr(name, '/') != NULL)
		die("-w: '%s' is no host name", name);
	if (fleet->count == MOST_HOSTS)
		die("-w: a fleet has at most %d hosts", MOST_HOSTS);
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

struct fleet fleet_of_nodes(const char *nodes)
{
	const char *const words[] = {"nodeset", "--expand", "--separator", "\\n",
				     "--",      nodes,      NULL};
	struct line_reader *const names = allocate(1, sizeof *names);
	struct fleet fleet = {0};
	char cause[CAUSE_BYTES];
	struct line line;
	int status = 0;

	if (!is_plain_set(nodes))
		die("-w: '%s' is no set of host names", nodes);
	names->descriptor = child_capture((struct child_plan){.words = words}, &status, cause);
	if (names->descriptor < 0)
		die("fleet needs ClusterShell: %s (install clustershell)", cause);
	while (status == 0 && lines_next(names, &line))
		if (line.length > 0)
			add_host(&fleet, line.text);
	close(names->descriptor);
	free(names);
	if (fleet.count == 0)
		die("-w: ClusterShell finds no host in '%s' (give a set such as 'node[1-50]')",
		    nodes);
	return fleet;
}

struct host *fleet_host(const struct fleet *fleet, const char *name)
{
	for (size_t i = 0; i < fleet->count; i++)
		if (text_equal(fleet->hosts[i].name, name))
			return &fleet->hosts[i];
	return NULL;
}

void fleet_free(struct fleet *fleet)
{
	for (size_t i = 0; i < fleet->count; i++) {
		struct host *const host = &fleet->hosts[i];

		if (host->report != NULL)
			report_free(host->report);
		run_free(host->run);
		free(host->name);
		free(host->file);
		free(host->last_words);
		free(host->failure);
	}
	free(fleet->hosts);
}
