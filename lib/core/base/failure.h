/* Carries the first error out of a parallel loop, which cannot return early. */
#ifndef ZP_CORE_BASE_FAILURE_H
#define ZP_CORE_BASE_FAILURE_H

#include <stdatomic.h>

#include <zpaint/base.h>

typedef struct zp_failure {
    atomic_bool happened;
    zp_error *error; /* may be NULL */
} zp_failure;

static inline bool zp_has_failed(zp_failure *failure)
{
    return atomic_load_explicit(&failure->happened, memory_order_relaxed);
}

static inline void zp_record_failure(zp_failure *failure, const zp_error *cause)
{
    if (!atomic_exchange(&failure->happened, true) && failure->error)
        *failure->error = *cause;
}

#endif
