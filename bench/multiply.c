/* Prints what the agent would find on a CPU whose multiply it does not know. */
#include "agent/multiply.h"

#include <stdio.h>

int main(void)
{
	return printf("%.3f\n", time_multiply_in_additions()) < 0;
}
