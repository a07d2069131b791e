/* Does a point, or a stretch of a segment, lie on a polygon? */
#ifndef ZP_CORE_SCENE_TABLES_LIES_ON_H
#define ZP_CORE_SCENE_TABLES_LIES_ON_H

#include "core/scene/tables.h"

/* A sine: a segment that meets a plane more steeply pierces it. */
#define ZP_STEEPEST_CONTACT 0.25

/* No mark that lies on a polygon in this box is farther from it, but for its own error. */
static inline double zp_contact_reach(const zp_box *box)
{
    return 0.2 * zp_box_radius(box);
}

/* The most that rounding and arithmetic can have moved these vertices, in any direction. */
double zp_position_error(const zp_scene *scene, const uint32_t *vertices, size_t count);

/* How far rounding can have put a segment off a polygon that it was drawn on. */
double zp_contact_error(const zp_scene *scene, uint32_t polygon, zp_vec3 normal,
                        const uint32_t ends[2]);

/* A segment or a polygon, with the zp_position_error of its vertices. */
typedef struct zp_rough_segment {
    uint32_t ends[2]; /* the same, for a point */
    double error;
} zp_rough_segment;

typedef struct zp_rough_polygon {
    uint32_t index;
    double error;
} zp_rough_polygon;

zp_rough_segment zp_rough_segment_of(const zp_scene *scene, const zp_mark *mark);
zp_rough_polygon zp_rough_polygon_of(const zp_scene *scene, uint32_t polygon);

bool zp_lies_on(const zp_scene *scene, zp_rough_segment segment, zp_rough_polygon polygon,
                zp_contact *contact);

#endif
