#ifndef KINDEX_STARTUP_H
#define KINDEX_STARTUP_H

/* Undoes whatever odd state the caller left us in. A closed standard output ends the program. */
void startup(void);

#endif
