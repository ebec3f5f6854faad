/* 1% slower. */
#define COUNTED 99
#define BATCH 1
#include "../../extra_work.h"
