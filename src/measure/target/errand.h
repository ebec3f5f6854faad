/* A short script for the `sh` of a machine that may go down at any moment. */
#ifndef KINDEX_MEASURE_TARGET_ERRAND_H
#define KINDEX_MEASURE_TARGET_ERRAND_H

#include "base/words.h"

#include <sys/types.h>

/* A script begins its answers with this, to tell them from banners and complaints. */
#define ANSWER "kindex-answer"

enum { SSH_FAILED = 255 };

struct errand {
	pid_t process; /* 0 once it has ended */
	int output;
	int status; /* as a shell gives it; SSH_FAILED too if it was cut short */
};

/* `command` is `sh`, or a way to one. */
struct errand errand_start(const struct words *command, const char *script, struct error *error);

bool errand_has_ended(struct errand *errand);

/* Cuts it short at the deadline, and after an interruption. */
void errand_finish(struct errand *errand, uint64_t deadline_ns);

/* What follows "ANSWER name ", on the heap; or NULL. */
char *errand_answer(const struct errand *errand, const char *name);

/* Its last lines that are no answers, as one line on the heap; or NULL. */
char *errand_complaint(const struct errand *errand);

void errand_free(struct errand *errand);

#endif
