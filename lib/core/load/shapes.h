/* Simple solids, added to a scene's current object with their fronts outwards. */
#ifndef ZP_CORE_LOAD_SHAPES_H
#define ZP_CORE_LOAD_SHAPES_H

#include <zpaint/scene.h>

typedef struct zp_finish {
    zp_color color;   /* 0: from the palette */
    uint32_t texture; /* 0: none */
    bool faceted;     /* leave out the normals of a curved surface */
} zp_finish;

/* Six quads, each with the whole texture. */
bool zp_shape_box(zp_scene *scene, zp_box box, zp_finish finish, zp_error *error);

/* `segments` (3 or more) round the z axis by `bands` (2 or more) from pole to pole, which is
 * 2 * segments * (bands - 1) triangles. The texture is a map in longitude and latitude. */
bool zp_shape_sphere(zp_scene *scene, zp_vec3 center, double radius, uint32_t segments,
                     uint32_t bands, zp_finish finish, zp_error *error);

/* Closed at both ends. A radius of 0 at one end makes a cone. */
bool zp_shape_cylinder(zp_scene *scene, const zp_vec3 ends[2], const double radii[2],
                       uint32_t segments, zp_finish finish, zp_error *error);

/* Two unit vectors that make a right-handed frame with `axis`; x and y if that is z. */
void zp_shape_frame(zp_vec3 axis, zp_vec3 *first, zp_vec3 *second);

#endif
