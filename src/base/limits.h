#ifndef KINDEX_LIMITS_H
#define KINDEX_LIMITS_H

/* As far as it goes without privilege. */
void raise_descriptor_limit(void);

#endif
