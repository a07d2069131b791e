/* The tuned BSP: a build on all threads, good splitters for large scenes, and a parallel walk. */
#ifndef ZP_FAST_BSP_BUILD_H
#define ZP_FAST_BSP_BUILD_H

#include "algorithms/algorithms.h"

/* Few splits and a shallow tree, for any scene. The choice depends on the list alone. */
zp_splitter_rule zp_best_splitter_rule(const zp_scene *scene);

/* The tree does not depend on the count of threads. */
zp_bsp *zp_bsp_build_in_parallel(const zp_scene *scene, const zp_renderer_desc *desc,
                                 zp_splitter_rule rule, zp_error *error);

/* A fragment's rank is how many are painted before it. Fills in one for each. */
void zp_bsp_rank(const zp_bsp *tree, const zp_view *view, uint32_t *ranks);

#endif
