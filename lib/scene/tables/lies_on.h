/* Does a point, or a stretch of a segment, lie on a polygon? */
#ifndef ZP_SCENE_TABLES_LIES_ON_H
#define ZP_SCENE_TABLES_LIES_ON_H

#include "scene/tables.h"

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

/* For a point, both `ends` are the same vertex. `end_error` is their zp_position_error. */
bool zp_lies_on(const zp_scene *scene, uint32_t polygon, const uint32_t ends[2], double end_error,
                zp_contact *contact);

#endif
