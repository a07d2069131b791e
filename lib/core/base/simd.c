#include "core/base/simd.h"

bool zp_simd_available(zp_simd simd)
{
#ifdef __x86_64__
    if (simd == ZP_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    if (simd == ZP_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
#endif
    return simd == ZP_SIMD_BEST || simd == ZP_SIMD_OFF || simd == ZP_SIMD_128;
}

zp_simd zp_simd_best(void)
{
    if (zp_simd_available(ZP_SIMD_AVX512))
        return ZP_SIMD_AVX512;
    return zp_simd_available(ZP_SIMD_AVX2) ? ZP_SIMD_AVX2 : ZP_SIMD_128;
}

const char *zp_simd_name(zp_simd simd)
{
    static const char *const names[] = {
        [ZP_SIMD_OFF] = "off",
        [ZP_SIMD_128] = "128",
        [ZP_SIMD_AVX2] = "avx2",
        [ZP_SIMD_AVX512] = "avx512",
    };
    if (simd == ZP_SIMD_BEST)
        simd = zp_simd_best();
    return simd <= ZP_SIMD_AVX512 ? names[simd] : "unknown";
}
