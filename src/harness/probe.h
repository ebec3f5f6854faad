/* Two short loops that never enter the kernel, timed to tell how disturbed this CPU is. */
#ifndef KINDEX_PROBE_H
#define KINDEX_PROBE_H

#include "model/loop_protocol.h"

struct probe probe_cpu(void);

#endif
