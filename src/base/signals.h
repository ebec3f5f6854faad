/* Signal dispositions, which are inherited and so cannot be trusted at start-up. */
#ifndef KINDEX_SIGNALS_H
#define KINDEX_SIGNALS_H

#include <stdbool.h>
#include <stdint.h>

typedef void signal_handler(int);

/* Interrupted reads and writes restart. */
void signal_set(int number, signal_handler *handler);

/* Nothing blocked, children can be waited for, and a failed write is an error, not a death. */
void signals_normalise(void);

/* Catches SIGINT, SIGQUIT, SIGTERM and, except under nohup, SIGHUP. */
void signals_catch_endings(signal_handler *handler);

/* Between fork and exec: another program expects the defaults. */
void signals_restore_defaults(void);

/* Ctrl-C and its kin, turned into a flag so that a run can close its file in good order. */
void interruption_catch(void);
bool interrupted(void);

/* For tidying up that takes long. It gives what `interrupted` gave, and the next Ctrl-C counts. */
bool interruption_take(void);

bool was_ever_interrupted(void);

/* An interruption cuts it short. */
void pause_for(uint64_t ns);

#endif
