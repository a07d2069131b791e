/* A binary space partitioning tree (Fuchs, Kedem and Naylor, 1980). It is built once a scene, and
 * gives a right back-to-front order from any eye. */
#ifndef ZP_CORE_BSP_TREE_TREE_H
#define ZP_CORE_BSP_TREE_TREE_H

#include <zpaint/render.h>

#include "fast/clusters.h"

enum { ZP_BSP_MAX_DEPTH = 1024 };

/* Its own fragments lie in its plane, in the order of their polygons, so that the later wins. */
typedef struct zp_bsp_node {
    zp_plane plane;
    uint32_t front, back; /* nodes, or ZP_NONE */
    uint32_t first_fragment, fragment_count;
} zp_bsp_node;

/* Nodes are in pre-order, so node 0 is the root. Fragments meet without T-junctions: where an edge
 * is cut, every fragment along it has that corner, so rounding opens no pinholes between them. */
typedef struct zp_bsp {
    ZP_ARRAY(zp_bsp_node) nodes;
    ZP_ARRAY(zp_vec3) positions; /* in the scene's coordinates; uncut corners keep their bits */
    zp_index_array corners;
    ZP_ARRAY(zp_polygon) fragments; /* wound like their polygon, whose flags they have */
    zp_index_array polygon_of;      /* for each fragment */
    zp_index_array sizes;           /* for each node, the fragments in its subtree */
    size_t depth;                   /* at most ZP_BSP_MAX_DEPTH, so that walks may recurse */
} zp_bsp;

/* Reads `threads`, `fragment_budget` and `listener`. The tree does not depend on `threads`.
 * The default budget is six million fragments, and twelve more for each polygon. */
zp_bsp *zp_bsp_build(const zp_scene *scene, const zp_renderer_desc *desc, zp_error *error);
/* The same, telling `tracer` each step. `threads` must be 1. */
struct zp_tracer;
zp_bsp *zp_bsp_build_traced(const zp_scene *scene, const zp_renderer_desc *desc,
                            const struct zp_tracer *tracer, zp_error *error);
void zp_bsp_destroy(zp_bsp *tree); /* accepts NULL */

static inline uint32_t zp_bsp_subtree_size(const zp_bsp *tree, uint32_t node)
{
    return node == ZP_NONE ? 0 : tree->sizes.items[node];
}

static inline zp_mesh zp_bsp_mesh(const zp_bsp *tree)
{
    return (zp_mesh){tree->positions.items, tree->corners.items, tree->fragments.items,
                     tree->fragments.count};
}

#endif
