/* The process's memory, as Linux accounts for it. That sees every allocator, so Cairo's memory and
 * that of a back end from outside the library count too. */
#ifndef ZP_ANALYSIS_MEASURE_MACHINE_H
#define ZP_ANALYSIS_MEASURE_MACHINE_H

#include <zpaint/bench.h>

/* Hands freed memory back, and lowers the high-water mark to what is still resident. Returns that,
 * or 0 if the system cannot. */
size_t zp_reset_peak_bytes(void);

#endif
