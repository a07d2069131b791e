/* A binary space partitioning tree, as any builder leaves it. See algorithms/bsp.c. */
#ifndef ZP_CORE_BSP_TREE_TREE_H
#define ZP_CORE_BSP_TREE_TREE_H

#include "core/scene/mesh.h"

/* Its own fragments lie in its plane, in the order of their polygons, so that the later wins. */
typedef struct zp_bsp_node {
    zp_plane plane;
    uint32_t front, back; /* nodes, or ZP_NONE */
    uint32_t first_fragment, fragment_count;
} zp_bsp_node;

/* Nodes are in pre-order. Fragments meet without T-junctions. */
typedef struct zp_bsp {
    uint32_t root; /* 0, or ZP_NONE in an empty scene */
    ZP_ARRAY(zp_bsp_node) nodes;
    ZP_ARRAY(zp_vec3) positions; /* in the scene's coordinates; uncut corners keep their bits */
    zp_index_array corners;
    ZP_ARRAY(zp_polygon) fragments; /* wound like their polygon, whose flags they have */
    zp_index_array polygon_of;      /* for each fragment */
    zp_index_array sizes;           /* for each node, the fragments in its subtree */
    size_t depth;                   /* at most ZP_BSP_MAX_DEPTH, so that walks may recurse */
} zp_bsp;

enum { ZP_BSP_MAX_DEPTH = 1024 };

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
