#include "measure/target/emulator.h"

#include "base/child.h"
#include "base/files.h"
#include "base/io.h"
#include "base/text.h"
#include "model/plugin_protocol.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { SAYING_BYTES = 1024 };

bool is_own_architecture(enum architecture architecture)
{
	struct utsname host;

	return uname(&host) >= 0 && text_equal(host.machine, architecture_name(architecture));
}

char *emulator_program(enum architecture architecture)
{
	const char *const path = environment_text("PATH") != NULL ? environment_text("PATH") : "";
	char *const usual = text_format("qemu-system-%s", architecture_name(architecture));
	char *found = find_program(usual, path);

	/* RHEL and its kin have only this one, which is for the machine's own architecture. */
	if (found == NULL && is_own_architecture(architecture)) {
		char *const folders = text_format("%s:/usr/libexec", path);

		found = find_program("qemu-kvm", folders);
		free(folders);
	}
	if (found == NULL)
		return usual;
	free(usual);
	return found;
}

/* The start of what it prints. False, with `cause` set, if it cannot be started. */
static bool ask(struct child_plan plan, char saying[SAYING_BYTES], char cause[CAUSE_BYTES],
		struct error *error)
{
	int status = 0;

	plan.prepare = lead_own_group_and_die_with_parent;

	const int output = child_capture(plan, &status, cause, error);
	const ssize_t size = output >= 0 ? read(output, saying, SAYING_BYTES - 1) : 0;

	saying[size > 0 ? size : 0] = '\0';
	if (output >= 0)
		close(output);
	return output >= 0;
}

char *emulator_version(const char *program, const char *package, struct error *error)
{
	static const char VERSION[] = "version ";
	const char *const words[] = {program, "--version", NULL};
	char cause[CAUSE_BYTES];
	char saying[SAYING_BYTES];

	if (!ask((struct child_plan){.words = words, .input = NO_INPUT}, saying, cause, error)) {
		error_set(error, "cannot start QEMU: %s (install %s)", cause, package);
		return NULL;
	}
	saying[strcspn(saying, "\n")] = '\0';

	const char *const version = strstr(saying, VERSION);

	return text_format("QEMU %s", version != NULL ? version + strlen(VERSION) : "unknown");
}

const char *emulator_plugin_path(void)
{
	return environment_text("KINDEX_PLUGIN") != NULL ? environment_text("KINDEX_PLUGIN") : "";
}

char *emulator_plugin_option(const char *options)
{
	struct bytes option = {0};

	/* QEMU reads two commas as one that is part of the value. */
	bytes_add_text(&option, "file=");
	for (const char *letter = emulator_plugin_path(); *letter != '\0'; letter++)
		bytes_add(&option, *letter == ',' ? ",," : letter, *letter == ',' ? 2 : 1);
	bytes_add_text(&option, ",");
	bytes_add(&option, options, strlen(options) + 1);
	return (char *)option.data;
}

/* Gives the start of what QEMU prints, and of what it complains of. With --version, it would not
 * load the plugin. */
static void probe(const char *program, char saying[SAYING_BYTES], char complaint[SAYING_BYTES],
		  struct error *error)
{
	char *const option = emulator_plugin_option(PLUGIN_PROBE_KEY "=on");
	const char *const words[] = {program,    "-plugin",     option,
				     "-machine", "none",        "-display",
				     "none",     "-nodefaults", "-no-user-config",
				     "-monitor", "stdio",       NULL};
	/* A QEMU that gets as far as reading this has ignored the plugin. */
	int orders = scratch_file_with("quit\n", strlen("quit\n"), error);
	int complaints = open_scratch_file(error);
	char cause[CAUSE_BYTES];

	ask((struct child_plan){.words = words, .input = orders, .errors = complaints}, saying,
	    cause, error);

	const ssize_t size = pread(complaints, complaint, SAYING_BYTES - 1, 0);

	complaint[size > 0 ? size : 0] = '\0';
	close_once(&orders);
	close_once(&complaints);
	free(option);
}

/* Leaves the version that fits in the environment. Otherwise it gives why none does, on the heap.
 * Only the plugin's own words count, since QEMU's monitor may greet before the plugin is loaded. */
static char *find_api_version(const char *program, struct error *error)
{
	static const char *const VERSIONS[] = {"1", "2", "7"};
	char saying[SAYING_BYTES] = "";
	char complaint[SAYING_BYTES] = "";

	for (size_t i = 0; i < COUNT_OF(VERSIONS) && strstr(saying, PLUGIN_IS_TOO_OLD) == NULL;
	     i++) {
		setenv(PLUGIN_API_VARIABLE, VERSIONS[i], 1);
		probe(program, saying, complaint, error);
		if (strstr(saying, PLUGIN_FITS) != NULL)
			return NULL;
		if (strstr(complaint, "API version") == NULL)
			break;
	}
	if (strstr(saying, PLUGIN_IS_TOO_OLD) != NULL || strstr(complaint, "API version") != NULL)
		return text_copy("this QEMU's plugin API is newer than this kindex knows (upgrade "
				 "kindex, or put an older QEMU first on PATH)");
	complaint[strcspn(complaint, "\n")] = '\0';
	if (strstr(complaint, "Could not load plugin") != NULL)
		return text_format("this QEMU cannot load kindex-plugin.so, which may be built for "
				   "another system (%s)",
				   complaint);
	return text_format("this QEMU was built without plugins, or does not start (%s)",
			   complaint[0] != '\0' ? complaint : "it needs --enable-plugins");
}

const char *emulator_try_plugin(const char *program, struct error *error)
{
	static char *tried;
	static char *lack;
	struct stat plugin;

	if (stat(emulator_plugin_path(), &plugin) != 0 || plugin.st_size == 0)
		return "kindex-plugin.so was not built (build/kindex-plugin.so.log says why)";
	if (!text_equal(tried, program)) {
		free(tried);
		tried = text_copy(program);
		free(lack);
		lack = find_api_version(program, error);
	}
	return lack;
}
