#include "model/peers.h"

#include "base/files.h"
#include "base/text.h"
#include "base/words.h"
#include "model/derivations.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const struct peer {
	const char *name;
	const char
		*suffixes[2]; /* of a test's programs, for processes and threads; or one program */
	const char *advice;
	const char *nearest; /* PATTERN=TEST for its names and ours, or a name that both have */
} PEERS[] = {
	{"stress-ng", .advice = "install stress-ng",
	 .nearest =
		 "sigsegv=signal-segv sigq=signal-queue signal=signal-deliver "
		 "sigsuspend=signal-deliver sem-sysv=semaphore sem=futex-pingpong msg=msg-queue "
		 "mq=msg-queue futex=futex-pingpong switch=context1 pipeherd=pipe-herd "
		 "sock=tcp-latency sockpair=unix-stream sockfd=unix-fd udp=udp-latency fork=spawn "
		 "vfork=spawn clone=spawn exec=execl pthread=thread-create mmap=mmap-anon "
		 "mmapmany=mmap-many mmaphuge=fault-huge fault=fault-anon memfd=shmem shm=shmem "
		 "tmpfs=shmem dentry=create-unlink dir=mkdir rename=mkdir getdent=readdir "
		 "symlink=link chmod=setattr chown=setattr utime=setattr copy-file=copy-range "
		 "vm-splice=splice tee=splice hdd=fstime seek=lseek lockf=file-lock "
		 "flock=file-lock "
		 "lockofd=file-lock fcntl=file-lock fstat=stat dup=close null=write-null "
		 "zero=read-zero procfs=proc-read daemon=session splice sendfile xattr link "
		 "fallocate inotify timerfd timer affinity session brk mprotect mremap madvise "
		 "mlock poll epoll eventfd getrandom yield pipe open io-uring shm-sysv"},
	{"will-it-scale",
	 {"_processes", "_threads"},
	 "build will-it-scale, and put its folder on PATH",
	 "page_fault1=fault-anon page_fault2=fault-cow page_fault3=fault-shared mmap1=mmap-anon "
	 "mmap2=mmap-file malloc?=mmap-anon tlb_flush?=madvise brk?=brk futex[13]=futex-wake "
	 "futex?=futex-wait pthread_mutex?=futex-pingpong posix_semaphore?=futex-pingpong "
	 "context_switch?=context1 sched_yield=yield signal?=signal-deliver dup?=close "
	 "eventfd?=eventfd fallocate?=fallocate getppid?=getppid lock?=file-lock lseek?=lseek "
	 "open3=open-shared open?=open pipe?=pipe poll?=poll unix?=unix-stream "
	 "unlink?=create-unlink *read*[0-9]=fstime-r *write*[0-9]=fstime-w"},
};

static const struct peer *peer_of(const char *test)
{
	for (size_t i = 0; i < COUNT_OF(PEERS); i++)
		if (is_of_program(test, PEERS[i].name))
			return &PEERS[i];
	return NULL;
}

bool is_peer_test(const char *test)
{
	return peer_of(test) != NULL && test[program_name_length(test)] == *PEER_SEPARATOR &&
	       text_is_test_name(test);
}

bool peer_has_threads(const char *test)
{
	return peer_of(test)->suffixes[1] != NULL;
}

char *peer_program(const char *test, bool in_threads, struct error *error)
{
	const struct peer *const peer = peer_of(test);
	char *const name = peer_has_threads(test)
				   ? text_format("%s%s", point_in(test), peer->suffixes[in_threads])
				   : text_copy(peer->name);
	char *const found = find_program(name, environment_text("PATH"));
	char *const path = found != NULL ? realpath(found, NULL) : NULL;

	if (path == NULL)
		error_set(error, "%s needs %s, which is not on PATH (%s)", test, name,
			  peer->advice);
	free(found);
	free(name);
	return path;
}

/* On the heap, or NULL. */
static char *nearest_to(const struct peer *peer, const char *name)
{
	struct words pairs = words_between(peer->nearest, " ");
	char *nearest = NULL;

	for (size_t i = 0; i < pairs.count && nearest == NULL; i++) {
		char *const ours = strchr(pairs.list[i], '=');

		if (ours != NULL)
			*ours = '\0';
		if (fnmatch(pairs.list[i], name, 0) == 0)
			nearest = text_copy(ours != NULL ? ours + 1 : name);
	}
	words_free(&pairs);
	return nearest;
}

void peer_hint(const char *word, struct error *error)
{
	const struct peer *const named = peer_of(word);
	const char *const rest = named == NULL            ? word
				 : point_in(word) != NULL ? point_in(word)
							  : "";
	char *const name = text_format("%.*s", (int)strcspn(rest, "."), rest);

	for (const struct peer *peer = PEERS; peer < PEERS + COUNT_OF(PEERS); peer++) {
		char *const nearest =
			named == NULL || peer == named ? nearest_to(peer, name) : NULL;
		/* The robot names will-it-scale's figure, and not its test. */
		const bool is_test = text_is_name(name) && !text_starts_with(name, "per_");

		if (nearest != NULL)
			error_set(error,
				  "'%s' is a test of %s: name it as %s" PEER_SEPARATOR
				  "%s, or run our nearest, '%s'",
				  word, peer->name, peer->name, name, nearest);
		if (peer == named)
			error_set(error, "name a test of %s as %s" PEER_SEPARATOR "%s", peer->name,
				  peer->name, is_test ? name : "NAME");
		free(nearest);
	}
	free(name);
}
