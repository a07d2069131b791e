/* The quick way into a scene, for triangles with no normals or texture. */
#ifndef ZP_CORE_SCENE_TRIANGLES_H
#define ZP_CORE_SCENE_TRIANGLES_H

#include <zpaint/scene.h>

typedef struct zp_plain_triangle {
    uint32_t vertices[3];
    zp_color colors[3]; /* all given, or all 0 */
    uint32_t line;
    bool smooth;
} zp_plain_triangle;

static inline bool zp_is_plain_triangle(const zp_face_desc *face)
{
    const zp_color *colors = face->colors;
    return face->count == 3 && face->hole_count == 0 && !face->normals && !face->texture &&
           (!colors || (colors[0] && colors[1] && colors[2]));
}

static inline zp_plain_triangle zp_plain_triangle_of(const zp_face_desc *face)
{
    const uint32_t *vertices = face->vertices;
    const zp_color *colors = face->colors ? face->colors : &face->color;
    const size_t step = face->colors ? 1 : 0;
    return (zp_plain_triangle){{vertices[0], vertices[1], vertices[2]},
                               {colors[0], colors[step], colors[2 * step]},
                               face->line,
                               face->smooth};
}

/* Makes room for `count` more. */
bool zp_scene_reserve_triangles(zp_scene *scene, size_t count, zp_error *error);

/* As zp_scene_add_face for each, but the caller vouches that their vertices exist. */
bool zp_scene_add_triangles(zp_scene *scene, const zp_plain_triangle *triangles, size_t count,
                            zp_error *error);

#endif
