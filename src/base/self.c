#include "base/self.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool folder_of(const char *program, char folder[FOLDER_BYTES])
{
	if (access(program, X_OK) != 0 || realpath(program, folder) == NULL)
		return false;

	char *const slash = strrchr(folder, '/');

	slash[slash == folder ? 1 : 0] = '\0';
	return true;
}

bool find_own_folder(const char *invoked_as, char folder[FOLDER_BYTES])
{
	if (strchr(invoked_as, '/') != NULL)
		return folder_of(invoked_as, folder);

	for (const char *path = getenv("PATH"); path != NULL && *path != '\0';) {
		const size_t length = strcspn(path, ":");
		char candidate[FOLDER_BYTES];

		snprintf(candidate, sizeof candidate, "%.*s%s%s", (int)length, path,
			 length > 0 ? "/" : "", invoked_as);
		if (folder_of(candidate, folder))
			return true;
		path += length + (path[length] == ':');
	}
	return folder_of(invoked_as, folder);
}
