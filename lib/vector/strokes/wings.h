/* Is an edge a line of the drawing? That follows from its cross-section, in which each polygon that
 * meets there is a ray: a wing. Coincident polygons make one wing, and slivers make none. */
#ifndef ZP_VECTOR_STROKES_WINGS_H
#define ZP_VECTOR_STROKES_WINGS_H

#include "core/scene/tables/stars.h"
#include "core/view/view.h"
#include "vector/strokes/capsule_tree.h"

/* What decides where the surface that a view shows has a line. */
typedef struct zp_line_rule {
    const zp_view *view;
    double crease_cosine;
    zp_float3 *normals; /* of each polygon */
    int8_t *facings;    /* 1 if its front is seen, -1 if its back, and 0 if it is edge-on */
} zp_line_rule;

/* `crease_angle` is in degrees, or 0. Free the rule even after a failure. */
bool zp_line_rule_init(zp_line_rule *rule, const zp_view *view, double crease_angle,
                       zp_error *error);
void zp_line_rule_free(zp_line_rule *rule);

/* Are they of one object and one colour? */
bool zp_polygons_look_alike(const zp_view *view, uint32_t polygon, uint32_t other);

/* Between the sides of two polygons that the eye sees. */
double zp_cosine_between(const zp_line_rule *rule, uint32_t polygon, uint32_t other);

typedef enum zp_joint { ZP_JOINT_SMOOTH, ZP_JOINT_COINCIDENT, ZP_JOINT_OTHER } zp_joint;

/* The quick answer for two polygons with the same edge. A side of a polygon is named by the corner
 * that it leaves. */
zp_joint zp_joint_between(const zp_line_rule *rule, zp_star_corner side, zp_star_corner other);

typedef struct zp_line_role {
    bool solid, dashed; /* it is drawn where it shows; where it is hidden */
    bool outline;       /* the surface does not go on beyond it in the picture */
} zp_line_role;

/* For the cross-section at `point`, through the sides that lie within an edge's capsule. */
zp_line_role zp_role_of_edge(const zp_line_rule *rule, const zp_capsule *edge, zp_vec3 point,
                             const zp_star_corner *sides, size_t count);

/* Rounding explains what lies this close to an edge between these vertices. */
double zp_edge_tolerance(const zp_view *view, const uint32_t ends[2]);

static inline zp_capsule zp_polygon_side(const zp_scene *scene, zp_star_corner side)
{
    const uint32_t *vertices = scene->corners.items;
    return (zp_capsule){scene->positions.items[vertices[side.corner]],
                        scene->positions.items[vertices[zp_corner_after(scene, side)]], 0};
}

#endif
