#ifndef KINDEX_SERVE_H
#define KINDEX_SERVE_H

/* Be one copy of the test: carry out the agent's orders until they end. */
void serve_agent(void);

#endif
