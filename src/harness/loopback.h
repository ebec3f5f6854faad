/* Sockets on 127.0.0.1, at ports that the kernel picks. It needs no harness. */
#ifndef KINDEX_HARNESS_LOOPBACK_H
#define KINDEX_HARNESS_LOOPBACK_H

#include <stdbool.h>

/* Two sockets of that type, connected to each other. False with errno set. */
bool loopback_pair(int type, int sockets[2]);

#endif
