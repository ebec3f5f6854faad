/* The tests PEER:NAME, which run the user's own copy of another benchmark. */
#ifndef KINDEX_MODEL_PEERS_H
#define KINDEX_MODEL_PEERS_H

#include "base/base.h"

#define PEER_SUITE "peer"
#define PEER_SEPARATOR ":"

bool is_peer_test(const char *test);

/* The path from the root of the program that runs it, on the heap; NULL after an error. */
char *peer_program(const char *test, bool in_threads, struct error *error);

/* Whether copies can be threads. */
bool peer_has_threads(const char *test);

/* Sets the error if the word is a peer's own name for a test, or the kernel test robot's. */
void peer_hint(const char *word, struct error *error);

#endif
