#include "base/platform/compiler.h"
#include "harness/kit/kit.h"

REPLACEABLE const struct traits TRAITS = {.unit = ""};
