/* The loops time this between their batches, and the agent finds out how many cycles it takes. */
#ifndef KINDEX_MODEL_NARROW_PROBE_H
#define KINDEX_MODEL_NARROW_PROBE_H

#include "base/platform/compiler.h"
#include "model/loop_protocol.h"

/* One chain of multiplies leaves the core mostly idle, so it sees only the clock frequency. */
static FIXED_LAYOUT void narrow_probe(void)
{
	uintptr_t product = 3;

	for (uintptr_t step = 0; step < PROBE_MULTIPLIES; step++)
		KEEP(product, product * product);
}

#endif
