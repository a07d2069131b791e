/* Picking a kernel for the CPU. A file named *_kernel.c is compiled once for each instruction set,
 * and names what it exports with ZP_KERNEL (see lanes.h). */
#ifndef ZP_CORE_BASE_SIMD_H
#define ZP_CORE_BASE_SIMD_H

#include <zpaint/view.h>

#define ZP_INLINE static inline __attribute__((always_inline))

enum { ZP_MAX_LANES = 16 };

zp_simd zp_simd_best(void);

/* ZP_PICK_KERNEL takes an available instruction set, never ZP_SIMD_BEST. */
#ifdef __x86_64__
#define ZP_DECLARE_KERNEL(type, name) type name##_off, name##_128, name##_avx2, name##_avx512
#define ZP_PICK_KERNEL(simd, name)            \
    ((simd) == ZP_SIMD_AVX512 ? name##_avx512 \
     : (simd) == ZP_SIMD_AVX2 ? name##_avx2   \
     : (simd) == ZP_SIMD_128  ? name##_128    \
                              : name##_off)
#else
#define ZP_DECLARE_KERNEL(type, name) type name##_off, name##_128
#define ZP_PICK_KERNEL(simd, name) ((simd) == ZP_SIMD_128 ? name##_128 : name##_off)
#endif

bool zp_simd_available(zp_simd simd);
/* "off", "128", "avx2" or "avx512"; for ZP_SIMD_BEST, the one that this CPU gets. */
const char *zp_simd_name(zp_simd simd);

#endif
