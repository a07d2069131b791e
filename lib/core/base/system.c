#include "core/base/system.h"

#include <omp.h>

#include "core/base/vec.h"

double zp_now_ms(void)
{
    return omp_get_wtime() * 1000;
}

int zp_thread_count(int wanted)
{
    const int count = wanted > 0 ? wanted : omp_get_max_threads();
    return ZP_MIN(count, ZP_MAX_THREADS);
}

const char *zp_version(void)
{
    return ZP_VERSION;
}
