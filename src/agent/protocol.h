#ifndef KINDEX_AGENT_PROTOCOL_H
#define KINDEX_AGENT_PROTOCOL_H

/* The agent greets with this. Raise it when an order or an answer changes its meaning. */
#define AGENT_PROTOCOL "2"

#endif
