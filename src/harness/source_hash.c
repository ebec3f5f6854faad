/* A test from outside the tree defines this itself, and so does not link this file. */
#include "harness/loop.h"

const uint32_t LOOP_SOURCE_HASH = 0;
