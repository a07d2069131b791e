/* A bounding volume hierarchy of segments, for finding those that run along another.
 *
 * A node is bounded by a capsule: a segment with a radius. Unlike a box, that stays tight round
 * long, slanted segments, and it tells the spokes of a fan apart by their direction. */
#ifndef ZP_VECTOR_STROKES_CAPSULE_TREE_H
#define ZP_VECTOR_STROKES_CAPSULE_TREE_H

#include "core/base/memory.h"
#include "core/base/vec.h"

typedef struct zp_capsule {
    zp_vec3 from, to; /* the same, for a point */
    double radius;
} zp_capsule;

typedef ZP_ARRAY(zp_capsule) zp_capsule_array;

static inline zp_capsule zp_capsule_at(zp_vec2 point)
{
    return (zp_capsule){{point.x, point.y, 0}, {point.x, point.y, 0}, 0};
}

/* Searches find only the items that are enabled. */
typedef struct zp_capsule_tree {
    const zp_capsule *capsules;
    uint32_t *items, *leaf_of;
    bool *enabled;
    ZP_ARRAY(struct zp_capsule_node) nodes;
} zp_capsule_tree;

/* Borrows the capsules. Free the tree even after a failure. */
bool zp_capsule_tree_build(zp_capsule_tree *tree, const zp_capsule *capsules, size_t count,
                           bool enabled, zp_error *error);
void zp_capsule_tree_free(zp_capsule_tree *tree);

void zp_capsule_tree_enable(zp_capsule_tree *tree, uint32_t item, bool enabled);

/* Replaces `found` with at least the items that hold all the part of a segment that is beside them,
 * or that hold some of it and turn from it by no more than `sine`. */
bool zp_capsules_along(const zp_capsule_tree *tree, zp_vec3 from, zp_vec3 to, double sine,
                       zp_index_array *found, zp_error *error);

/* In a tree of points: the nearest that is less than `reach` away, or ZP_NONE. */
uint32_t zp_nearest_capsule(const zp_capsule_tree *tree, zp_vec3 point, double reach);

#endif
