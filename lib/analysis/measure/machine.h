/* The process's memory, as Linux accounts for it. That sees every allocator, so Cairo's memory and
 * that of a back end from outside the library count too. */
#ifndef ZP_ANALYSIS_MEASURE_MACHINE_H
#define ZP_ANALYSIS_MEASURE_MACHINE_H

#include <zpaint/bench.h>

/* Hands freed memory back, and lowers the high-water mark to what is still resident. Returns that,
 * or 0 if the system cannot. */
size_t zp_reset_peak_bytes(void);

/* The high-water mark of the process's resident memory, since zp_measure last reset it. */
size_t zp_peak_bytes(void);

/* What a reader needs to know of where figures come from. */
typedef struct zp_machine {
    char cpu[128], system[200];
    int threads; /* that a count of 0 gets */
    const char *compiler, *cairo_version;
    bool optimized; /* the library was built so */
} zp_machine;

zp_machine zp_describe_machine(void);

#endif
