/* The monotonic clock, which all processes of a machine share. */
#ifndef KINDEX_CLOCK_H
#define KINDEX_CLOCK_H

#include <stdint.h>

uint64_t clock_now_ns(void);
uint64_t clock_calendar_ms(void); /* the exception: since 1970 */
uint64_t clock_resolution_ns(void);
void clock_sleep_until(uint64_t moment_ns);

#endif
