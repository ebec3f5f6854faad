/* Carries out the schedule's orders. docs/architecture.md lists them and their answers. */
#ifndef KINDEX_ORDERS_H
#define KINDEX_ORDERS_H

#include "model/record/writer.h"

struct agent {
	const char *folder; /* of the test programs */
	struct writer out;
};

void orders_carry_out(struct agent *agent, struct record *order);

#endif
