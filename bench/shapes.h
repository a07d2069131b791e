/* The suite's shapes: seeded, about two units across, and made of triangles only. */
#ifndef ZP_BENCH_SHAPES_H
#define ZP_BENCH_SHAPES_H

#include "core/base/random.h"

typedef struct generator {
    zp_random random;
    void (*emit)(void *user, zp_vec3 a, zp_vec3 b, zp_vec3 c);
    void *user;
} generator;

/* Emits about `triangles` triangles. False if there is no such shape. */
bool make_shape(generator *maker, const char *name, double triangles);

#endif
