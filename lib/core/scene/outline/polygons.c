/* Stores the convex pieces of a face, with what their corners carry. */
#include "core/base/color.h"
#include "core/scene/outline/outline.h"

/* The corners `hub`, `rest[0]`, `rest[1]` and so on. */
typedef struct piece {
    const zp_outline_corner *hub, *rest;
    uint32_t count;
} piece;

static const zp_outline_corner *corner_of(const piece *part, uint32_t i)
{
    return i == 0 ? part->hub : &part->rest[i - 1];
}

static unsigned color_flags(const piece *part)
{
    unsigned flags = 0;
    for (uint32_t i = 0; i < part->count; i++) {
        const zp_color color = corner_of(part, i)->color;
        if (color != part->hub->color)
            flags |= ZP_POLYGON_COLORS;
        if (!zp_color_is_opaque(color))
            flags |= ZP_POLYGON_TRANSLUCENT;
    }
    return flags;
}

bool zp_scene_reserve_polygon(zp_scene *scene, unsigned flags, size_t corner_count, zp_error *error)
{
    const size_t corners = scene->corners.count + corner_count;
    const size_t polygons = scene->polygons.count + 1;
    return ZP_RESERVE(scene->corners, corners, error) &&
           ZP_RESERVE(scene->polygons, polygons, error) &&
           (!(flags & ZP_POLYGON_COLORS) || ZP_RESERVE(scene->corner_colors, corners, error)) &&
           (!(flags & ZP_POLYGON_NORMALS) || ZP_RESERVE(scene->corner_normals, corners, error)) &&
           (!(flags & ZP_POLYGON_PART) || ZP_RESERVE(scene->corner_diagonals, corners, error)) &&
           (!(flags & ZP_POLYGON_TEXTURED) ||
            (ZP_RESERVE(scene->corner_uvs, corners, error) &&
             ZP_RESERVE(scene->polygon_textures, polygons, error)));
}

/* `diagonals` is NULL for a whole face. Else it is for the first edge, the last, and those between.
 */
static bool add_piece(const zp_outline *outline, const piece *part, const bool diagonals[3],
                      zp_error *error)
{
    zp_scene *scene = outline->scene;
    const unsigned flags = outline->flags | color_flags(part) | (diagonals ? ZP_POLYGON_PART : 0);
    if (!zp_scene_reserve_polygon(scene, flags, part->count, error))
        return false;

    const size_t first = scene->corners.count;
    for (uint32_t i = 0; i < part->count; i++) {
        const zp_outline_corner *corner = corner_of(part, i);
        scene->corners.items[first + i] = corner->vertex;
        if (flags & ZP_POLYGON_COLORS)
            scene->corner_colors.items[first + i] = corner->color;
        if (flags & ZP_POLYGON_NORMALS)
            scene->corner_normals.items[first + i] = corner->normal;
        if (flags & ZP_POLYGON_TEXTURED)
            scene->corner_uvs.items[first + i] = corner->uv;
        if (diagonals)
            scene->corner_diagonals.items[first + i] = diagonals[(i > 0) + (i + 1 == part->count)];
    }
    if (flags & ZP_POLYGON_TEXTURED)
        scene->polygon_textures.items[scene->polygons.count] = outline->texture;
    scene->corners.count += part->count;
    scene->polygons.items[scene->polygons.count++] = (zp_polygon){
        .first_corner = (uint32_t)first,
        .corner_count = (uint16_t)part->count,
        .flags = (uint16_t)flags,
        .face = (uint32_t)scene->face_count,
        .color = part->hub->color,
    };
    return true;
}

bool zp_outline_add_convex(const zp_outline *outline, zp_error *error)
{
    const zp_outline_corner *corners = outline->corners;
    const uint32_t count = outline->count;
    if (count <= ZP_MAX_POLYGON_CORNERS)
        return add_piece(outline, &(piece){corners, corners + 1, count}, NULL, error);

    /* Slices of equal size, so that none is a sliver. */
    const uint64_t triangles = count - 2, slices = triangles / (ZP_MAX_POLYGON_CORNERS - 2) + 1;
    for (uint64_t i = 0; i < slices; i++) {
        const uint64_t from = triangles * i / slices, to = triangles * (i + 1) / slices;
        const piece slice = {corners, corners + 1 + from, (uint32_t)(to - from) + 2};
        if (!add_piece(outline, &slice, (bool[]){i > 0, false, i + 1 < slices}, error))
            return false;
    }
    return true;
}

bool zp_outline_add_triangle(const zp_outline *outline, const zp_face_triangle *cut,
                             zp_error *error)
{
    const zp_outline_corner *hub = cut->corners[0], rest[2] = {*cut->corners[1], *cut->corners[2]};
    return !zp_spans_area(hub->position, rest[0].position, rest[1].position) ||
           add_piece(outline, &(piece){hub, rest, 3}, cut->diagonals, error);
}
