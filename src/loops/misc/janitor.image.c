/* Makes one thing, and removes it when its input ends. See base/janitor.h. */
#include "base/janitor.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16, MOST_SWEEPS = 200, PAUSE_NS = 10000000 };

/* Another copy's janitor may have been first. */
static bool make_named_folder(const char *path)
{
	struct stat folder;

	if ((mkdir(path, 0700) != 0 && errno != EEXIST) || lstat(path, &folder) != 0)
		return false;
	errno = EEXIST;
	return S_ISDIR(folder.st_mode) && folder.st_uid == geteuid();
}

static int held_segment = -1;

/* The id of a segment that it holds is nobody else's, so no other janitor has this key. */
static int reserve_key(void)
{
	enum { KEYS = 0x4B000000 };

	held_segment = shmget(IPC_PRIVATE, 1, 0600);

	const int key = KEYS ^ held_segment;

	if (held_segment < 0 || (shmget(key, 0, 0) < 0 && errno == ENOENT))
		return held_segment < 0 ? -1 : key;
	shmctl(held_segment, IPC_RMID, NULL);
	errno = EEXIST;
	return -1;
}

static bool make(struct janitor_order *order)
{
	if (order->duty == JANITOR_FRESH_FOLDER)
		return mkdtemp(order->path) != NULL;
	if (order->duty == JANITOR_NAMED_FOLDER)
		return make_named_folder(order->path);
	order->id = order->duty == JANITOR_QUEUE       ? msgget(IPC_PRIVATE, 0600)
		    : order->duty == JANITOR_SEMAPHORE ? semget(IPC_PRIVATE, 1, 0600)
						       : reserve_key();
	return order->id >= 0;
}

static int remove_entry(const char *path, const struct stat *entry, int type, struct FTW *place)
{
	(void)entry;
	(void)type;
	(void)place;
	remove(path);
	return 0;
}

static int unlock_folder(const char *path, const struct stat *entry, int type, struct FTW *place)
{
	(void)entry;
	(void)place;
	if (type == FTW_D || type == FTW_DNR)
		chmod(path, S_IRWXU);
	return 0;
}

/* Processes that the test left behind may still be making files. */
static void remove_folder(const char *path)
{
	for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
		nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
		if (access(path, F_OK) != 0)
			return;
		nftw(path, unlock_folder, OPEN_FOLDERS, FTW_PHYS);
		nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
	}
}

static void tidy(const struct janitor_order *order)
{
	if (order->duty == JANITOR_QUEUE) {
		msgctl(order->id, IPC_RMID, NULL);
	} else if (order->duty == JANITOR_SEMAPHORE) {
		semctl(order->id, 0, IPC_RMID);
	} else if (order->duty == JANITOR_SEGMENT_KEY) {
		shmctl(shmget(order->id, 0, 0), IPC_RMID, NULL);
		shmctl(held_segment, IPC_RMID, NULL);
	} else {
		remove_folder(order->path);
	}
}

int main(void)
{
	static const int ENDINGS[] = {SIGPIPE, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
	static struct janitor_order order;

	for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
		signal(ENDINGS[i], SIG_IGN);
	if (fread(&order, sizeof order, 1, stdin) != 1)
		return 2;
	order.error = make(&order) ? 0 : errno;
	fwrite(&order, sizeof order, 1, stdout);
	fflush(stdout);
	if (order.error != 0)
		return 2;
	while (getchar() != EOF)
		continue;
	tidy(&order);
	return 0;
}
