/* 10% slower, paid once in 18,000 loops. */
#define COUNTED 90
#define BATCH 2000
#include "../../extra_work.h"
