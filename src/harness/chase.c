#include "harness/chase.h"

#include "base/number.h"

/* More than any cache below the last one holds, and a tenth of a second at worst. */
enum { MOST_WARMING_LOADS = 1 << 19 };

static void *position;

/* With a multiplier of 5 modulo 8 and an odd increment, this visits every number below a power of
 * two before it repeats. So the ring is laid in address order, with no slow shuffle. */
static size_t successor(size_t node, size_t nodes)
{
	return (size_t)(node * UINT64_C(0x9e3779b97f4a7c15) + 0x632be5ab) & (nodes - 1);
}

/* Its own inverse. It hides the short periods of the successor's low bits. */
static size_t scrambled(size_t node, uint32_t half_bits)
{
	return node ^ node >> half_bits;
}

/* Wide spacings would otherwise put every node in one set of the cache. */
static void **place_of(unsigned char *memory, size_t node, size_t spacing)
{
	return (void **)(memory + node * spacing + node * LINE_BYTES % spacing);
}

void chase_lay(unsigned char *memory, size_t nodes, size_t spacing)
{
	uint32_t half_bits = 1;

	while (nodes >> 2 * half_bits > 1)
		half_bits++;
	for (size_t node = 0; node < nodes; node++) {
		const size_t next =
			scrambled(successor(scrambled(node, half_bits), nodes), half_bits);

		*place_of(memory, node, spacing) = place_of(memory, next, spacing);
	}
	position = memory;
	chase_run(least(2 * nodes, MOST_WARMING_LOADS));
}

void chase_run(uint64_t loops)
{
	void *next = position;

	while (loops-- > 0)
		next = *(void *volatile *)next;
	position = next;
}
