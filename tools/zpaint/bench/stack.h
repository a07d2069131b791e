/* The scene of the depth sweep. */
#ifndef ZPAINT_BENCH_STACK_H
#define ZPAINT_BENCH_STACK_H

#include <zpaint/scene.h>

enum { MAX_STACKED_LAYERS = 10000 };

/* Parallel layers of 32 triangles, in a mixed order. Each fills a picture of this width over
 * height. */
zp_scene *create_stack(int layers, double aspect, zp_error *error);

#endif
