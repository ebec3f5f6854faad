/* 10% slower, paid once in 360 loops. */
#define COUNTED 90
#define BATCH 40
#include "../../extra_work.h"
