/* The BSP painter's state, which other back ends that walk the tree can use too. */
#ifndef ZP_BACKENDS_BSP_H
#define ZP_BACKENDS_BSP_H

#include <zpaint/backend.h>

#include "core/bsp_tree/tree.h"

typedef struct zp_bsp_state {
    zp_bsp *tree;
    zp_clusters *clusters; /* of its fragments; NULL for the textbook version */
} zp_bsp_state;

/* A back end's `prepare`, `release` and `pieces_of`. */
bool zp_bsp_prepare(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                    zp_build_stats *stats, zp_error *error);
void zp_bsp_release(void *state);
bool zp_bsp_pieces_of(const void *state, const zp_view *view, uint32_t polygon, zp_draw_list *list,
                      zp_error *error);

#endif
