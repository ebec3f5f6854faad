/* Sockets on 127.0.0.1, at ports that the kernel picks. It needs no harness. */
#ifndef KINDEX_HARNESS_LOOPBACK_H
#define KINDEX_HARNESS_LOOPBACK_H

#include <netinet/in.h>
#include <stdbool.h>

/* A socket of that type, and its address. -1 with errno set. */
int loopback_socket(int type, struct sockaddr_in *address);

/* Two sockets of that type, connected to each other. False with errno set. */
bool loopback_pair(int type, int sockets[2]);

#endif
