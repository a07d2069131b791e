/* The tuned BSP: a build on all threads, good splitters for large scenes, and a parallel walk. */
#ifndef ZP_FAST_BSP_BUILD_H
#define ZP_FAST_BSP_BUILD_H

#include "algorithms/algorithms.h"

/* Few splits and a shallow tree, for any scene. The choice depends on the list alone. */
zp_splitter_rule zp_best_splitter_rule(const zp_scene *scene);

/* The tree does not depend on the count of threads. */
zp_bsp *zp_bsp_build_in_parallel(const zp_scene *scene, const zp_renderer_desc *desc,
                                 zp_splitter_rule rule, zp_error *error);

/* A float counts exactly only to 2^24, but positive floats sort as their bits do. */
static inline float zp_priority_of_rank(uint32_t rank)
{
    enum { SMALLEST_NORMAL_FLOAT = 0x00800000 };
    const union {
        uint32_t bits;
        float value;
    } priority = {SMALLEST_NORMAL_FLOAT + rank};
    return priority.value;
}

/* Fills in a priority for each fragment. Its rank is how many are painted up to it, and with it: so
 * a sprite that is ranked after that many ties with the fragment, and follows it. */
void zp_bsp_rank(const zp_bsp *tree, const zp_view *view, float *priorities);

#endif
