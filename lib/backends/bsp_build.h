/* Building a BSP tree as a renderer's desc asks. */
#ifndef ZP_BACKENDS_BSP_BUILD_H
#define ZP_BACKENDS_BSP_BUILD_H

#include "algorithms/algorithms.h"

/* The plain builder runs if the desc asks for the textbook version or for splitters of its own, or
 * if there is a `tracer` to tell each step. */
zp_bsp *zp_bsp_build(const zp_scene *scene, const zp_renderer_desc *desc, const zp_tracer *tracer,
                     zp_error *error);

/* Whether it leaves the choice of splitters to zpaint. */
bool zp_wants_best_splitter(const zp_renderer_desc *desc);

#endif
