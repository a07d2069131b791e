/* What any BSP build starts from, and its limits. */
#ifndef ZP_CORE_BSP_TREE_SOURCE_H
#define ZP_CORE_BSP_TREE_SOURCE_H

#include <zpaint/render.h>

#include "core/bsp_tree/fragment.h"
#include "core/scene/tables.h"

typedef struct zp_bsp_source {
    const zp_scene *scene;
    const zp_shared_planes *shared;
    const zp_welds *welds;
    zp_plane *planes; /* for each polygon; the caller frees them */
    size_t budget;    /* of fragments */
    const zp_listener *listener;
} zp_bsp_source;

/* The default budget is six million fragments, and twelve more for each polygon. */
bool zp_bsp_source_init(zp_bsp_source *source, const zp_scene *scene, const zp_renderer_desc *desc,
                        zp_error *error);

/* A whole polygon. Also sets its entry in `planes`. NULL is a failure. */
zp_fragment *zp_bsp_whole_polygon(const zp_bsp_source *source, uint32_t polygon, zp_pool *pool,
                                  zp_error *error);

bool zp_bsp_check_budget(const zp_bsp_source *source, size_t fragment_count, zp_error *error);
bool zp_bsp_check_depth(size_t depth, zp_error *error);
bool zp_bsp_check_vertex_count(size_t count, zp_error *error);

/* The shares done of a build's two stages: dividing space, and finishing the tree. False if the
 * listener cancels. */
bool zp_bsp_report(const zp_bsp_source *source, double divided, double finished, zp_error *error);

#endif
