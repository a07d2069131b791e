/* Rays against the boxes of the hierarchy. Every test errs on the side of a hit. */
#ifndef ZP_CORE_BVH_BOXES_H
#define ZP_CORE_BVH_BOXES_H

#include "core/bvh/bvh.h"
#include "core/view/view.h"

/* The points origin + depth * direction, in eye space. */
typedef struct zp_ray {
    zp_vec2 at; /* on the screen, from its centre */
    zp_vec3 origin, direction;
} zp_ray;

/* A node's box as the camera has it, widened for rounding. */
typedef struct zp_node_bounds {
    zp_box from_eye;          /* along the scene's axes */
    double nearest, farthest; /* no hit within it has a depth outside these */
} zp_node_bounds;

zp_node_bounds zp_bound_node(const zp_view *view, const zp_bvh_node *node);
bool zp_ray_meets_box(const zp_view *view, const zp_ray *ray, const zp_node_bounds *bounds);
/* The samples of `within` whose rays may meet the box, or pass within rounding of it. */
zp_rect zp_rays_near_box(const zp_view *view, const zp_node_bounds *bounds, zp_rect within);

#endif
