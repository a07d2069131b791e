/* A face on its way into the scene: its corners, its shape, and the polygons that it becomes. */
#ifndef ZP_CORE_SCENE_OUTLINE_OUTLINE_H
#define ZP_CORE_SCENE_OUTLINE_OUTLINE_H

#include "core/scene/scene.h"

enum { ZP_FEW_CORNERS = 32 }; /* work on such a face fits on the stack */

typedef struct zp_outline_corner {
    zp_vec3 position;
    zp_vec2 flat;  /* in the face's plane, within about 1 of the origin */
    uint32_t next; /* in its ring */
    uint32_t vertex;
    zp_color color;
    zp_float3 normal;
    zp_float2 uv;
    bool
        ends_diagonal; /* along which a large face was parted; only zp_outline_tessellate sets it */
} zp_outline_corner;

typedef struct zp_outline {
    zp_scene *scene;
    zp_outline_corner *corners; /* ring after ring, with no corner repeated at once */
    uint32_t count;
    uint32_t outer_count; /* the rest belong to holes */
    zp_vec3 normal;       /* set, with each corner's `flat`, by zp_outline_classify */
    unsigned flags;       /* that all its polygons get */
    uint32_t texture;
} zp_outline;

typedef enum zp_outline_shape {
    ZP_OUTLINE_EMPTY,  /* no area */
    ZP_OUTLINE_CONVEX, /* and planar */
    ZP_OUTLINE_BENT,   /* convex, seen along its normal */
    ZP_OUTLINE_COMPLEX,
} zp_outline_shape;

zp_outline_shape zp_outline_classify(zp_outline *outline);

/* False if a, b and c lie on one line, as far as doubles can tell. */
static inline bool zp_spans_area(zp_vec3 a, zp_vec3 b, zp_vec3 c)
{
    const zp_vec3 u = zp_sub(b, a), v = zp_sub(c, a), normal = zp_cross(u, v);
    return zp_dot(normal, normal) > 1e-28 * zp_dot(u, u) * zp_dot(v, v);
}

/* The steps of adding a polygon, for those who write the scene's arrays themselves. */
bool zp_scene_check_room(const zp_scene *scene, size_t triangles, zp_error *error);
bool zp_scene_reserve_polygon(zp_scene *scene, unsigned flags, size_t corner_count,
                              zp_error *error);
unsigned zp_texture_flags(const zp_scene *scene, uint32_t texture);
/* Keeps the scene's summary of flags and colours up to date. */
void zp_scene_note_polygon(zp_scene *scene, const zp_polygon *polygon);

/* Fails if zp_outline_tessellate would take too long. `uncrossed` gets whether its edges were found
 * not to cross; a small face is not looked at. */
bool zp_outline_check_limits(const zp_outline *outline, bool *uncrossed, zp_error *error);

/* Some of a face's corners, counter-clockwise. */
typedef struct zp_outline_ring {
    zp_outline_corner *corners;
    const uint32_t *places; /* in `corners` */
    uint32_t count;
} zp_outline_ring;

/* `ends` are places in the ring, the lower first. False if none parts it evenly enough. */
bool zp_find_diagonal(const zp_outline_ring *ring, uint32_t ends[2]);

/* Each adds polygons to the scene's arrays, and leaves its counters to the caller. */
bool zp_outline_add_convex(const zp_outline *outline, zp_error *error);
bool zp_outline_add_fan(const zp_outline *outline, zp_error *error);
bool zp_outline_tessellate(const zp_outline *outline, zp_error *error);

/* A triangle cut from a face. */
typedef struct zp_face_triangle {
    const zp_outline_corner *corners[3];
    bool diagonals[3]; /* the edge that leaves each corner is inside the face */
} zp_face_triangle;

/* Takes all the triangles of a face, and gets rid of slivers. */
bool zp_outline_add_triangles(const zp_outline *outline, const zp_face_triangle *cuts, size_t count,
                              zp_error *error);
/* A triangle with no area is left out. */
bool zp_outline_add_triangle(const zp_outline *outline, const zp_face_triangle *cut,
                             zp_error *error);

#endif
