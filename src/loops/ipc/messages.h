/* Each of 20 senders writes to each of 20 receivers, as in hackbench. */
#ifndef KINDEX_MESSAGES_H
#define KINDEX_MESSAGES_H

#include "base/io.h"
#include "harness/partners.h"
#include "harness/paths.h"

enum { MEMBERS = 20, MESSAGE_BYTES = 100 };

/* A sender and a receiver. */
struct member {
	int start[2];
	int inbox[2];
	int done;
	const struct member *all;
};

static _Thread_local struct member members[MEMBERS];
static _Thread_local int done[2];

static void *send_to_all(void *context)
{
	const struct member *const self = context;
	char message[MESSAGE_BYTES] = {0};

	for (;;) {
		must_move(read(self->start[0], message, 1), 1, "read");
		for (size_t i = 0; i < MEMBERS; i++)
			must_move(write(self->all[i].inbox[1], message, sizeof message),
				  sizeof message, "write");
	}
	return NULL;
}

static void *receive_from_all(void *context)
{
	const struct member *const self = context;
	char message[MESSAGE_BYTES];

	for (;;) {
		for (size_t i = 0; i < MEMBERS; i++)
			must_move(read(self->inbox[0], message, sizeof message), sizeof message,
				  "read");
		must_move(write(self->done, message, 1), 1, "write");
	}
	return NULL;
}

/* `connect_ends` makes an inbox: an end to read, and one to write. */
static void start_members(void (*connect_ends)(int ends[2]))
{
	partners_take_turns();
	must(pipe(done), "pipe");
	for (size_t i = 0; i < MEMBERS; i++) {
		members[i] = (struct member){.done = done[1], .all = members};
		must(pipe(members[i].start), "pipe");
		connect_ends(members[i].inbox);
	}
	for (size_t i = 0; i < MEMBERS; i++) {
		partner_start(send_to_all, &members[i]);
		partner_start(receive_from_all, &members[i]);
	}
}

static void run(uint64_t loops)
{
	char signs[MEMBERS] = {0};

	while (loops-- > 0) {
		for (size_t i = 0; i < MEMBERS; i++)
			must_move(write(members[i].start[1], signs, 1), 1, "write");
		if (!read_all(done[0], signs, sizeof signs))
			loop_fail_call("read", errno);
	}
}

#endif
