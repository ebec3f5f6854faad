/* 10% slower. */
#define COUNTED 90
#define BATCH 1
#include "../../extra_work.h"
