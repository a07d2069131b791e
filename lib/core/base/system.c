#include "core/base/system.h"

#include "core/base/platform.h"
#include "core/base/vec.h"

double zp_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

double zp_cpu_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

int zp_thread_count(int wanted)
{
    const int count = wanted > 0 ? wanted : zp_core_count();
    return ZP_MIN(count, ZP_MAX_THREADS);
}

const char *zp_version(void)
{
    return ZP_VERSION;
}
