/* Short ways to set up a scene and a view for a picture. Any failure fails the test. */
#ifndef ZP_TESTS_STAGING_H
#define ZP_TESTS_STAGING_H

#include "core/base/memory.h"
#include "support/testing.h"

#define RED 0xffff0000u
#define GREEN 0xff00ff00u
#define BLUE 0xff0000ffu
#define BLACK 0xff000000u
#define GREY 0xffa0a0a0u
#define WHITE 0xffffffffu

zp_scene *stage_empty(void);
zp_scene *stage_source(const char *source); /* a file or a demo */

uint32_t stage_vertices(zp_scene *scene, const zp_vec3 *points,
                        size_t count); /* returns the first */
/* `face` gives all but the vertices. */
void stage_face(zp_scene *scene, const zp_vec3 *corners, size_t count, zp_face_desc face);
/* Rounds the corners as an exporter would, and tells the scene so. */
void stage_rounded(zp_scene *scene, const zp_vec3 *corners, size_t count, zp_rounding rounding,
                   zp_color color);
/* STAGE_POLYGON(scene, RED, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}) */
#define STAGE_POLYGON(scene, paint, ...)                                                 \
    stage_face(scene, (zp_vec3[]){__VA_ARGS__}, ZP_COUNT_OF(((zp_vec3[]){__VA_ARGS__})), \
               (zp_face_desc){.color = (paint)})
/* From -reach to reach in x and y, in the plane z = slope * x. */
void stage_ramp(zp_scene *scene, zp_vec2 reach, double slope, zp_color color);
void stage_box(zp_scene *scene, zp_vec3 low, zp_vec3 high, zp_color color);
/* A sphere of radius 1 round the origin, with its poles on the z axis. */
void stage_sphere(zp_scene *scene, uint32_t columns, uint32_t rows, zp_color color);
void stage_line(zp_scene *scene, const zp_vec3 *points, size_t count, zp_color color, double width);

/* Both are unlit, with one sample a pixel. */
zp_view_desc view_from_top(int width, int height, double ortho_height);
zp_view_desc view_from_eye(int width, int height, zp_vec3 eye, zp_vec3 target,
                           double fov); /* z up */

#endif
