/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef ZP_CORE_BASE_RANDOM_H
#define ZP_CORE_BASE_RANDOM_H

#include "core/base/vec.h"

typedef struct zp_random {
    uint64_t state; /* any seed will do */
} zp_random;

/* Scrambles the bits of `value`; also a good hash. */
static inline uint64_t zp_mix_bits(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

static inline uint64_t zp_random_bits(zp_random *random)
{
    return zp_mix_bits(random->state += 0x9e3779b97f4a7c15);
}

static inline uint32_t zp_random_below(zp_random *random, uint32_t limit)
{
    return (uint32_t)((zp_random_bits(random) >> 32) * limit >> 32);
}

static inline double zp_random_between(zp_random *random, double low, double high)
{
    return low + (high - low) * ((double)(zp_random_bits(random) >> 11) * 0x1p-53);
}

/* In the cube from -reach to reach. */
static inline zp_vec3 zp_random_point(zp_random *random, double reach)
{
    const double x = zp_random_between(random, -reach, reach);
    const double y = zp_random_between(random, -reach, reach);
    return (zp_vec3){x, y, zp_random_between(random, -reach, reach)};
}

static inline zp_vec3 zp_random_direction(zp_random *random)
{
    const double z = zp_random_between(random, -1, 1), ring = sqrt(1 - z * z);
    const double angle = zp_random_between(random, 0, 2 * M_PI);
    return (zp_vec3){ring * cos(angle), ring * sin(angle), z};
}

#endif
