/* What a reader needs to know of where figures come from. */
#ifndef ZP_ANALYSIS_MEASURE_MACHINE_H
#define ZP_ANALYSIS_MEASURE_MACHINE_H

#include <stdbool.h>

typedef struct zp_machine {
    char cpu[128], system[200];
    int threads; /* that a count of 0 gets */
    const char *compiler, *cairo_version;
    bool optimized; /* the library was built so */
} zp_machine;

zp_machine zp_describe_machine(void);

#endif
