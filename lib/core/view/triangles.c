#include "core/view/triangles.h"

#include "core/view/clip.h"

enum { MAX_CLIPPED_CORNERS = 3 + ZP_CLIP_PLANES };

/* The colour at a point of a triangle, from the areas into which the point divides it. */
static zp_rgba color_within(const zp_vec3 corners[3], const zp_rgba colors[3], zp_vec3 point)
{
    double areas[3], total = 0;
    for (int i = 0; i < 3; i++) {
        areas[i] = zp_length(
            zp_cross(zp_sub(corners[(i + 1) % 3], point), zp_sub(corners[(i + 2) % 3], point)));
        total += areas[i];
    }
    zp_rgba color = colors[0];
    for (int i = 1; i < 3 && total > 0; i++)
        for (int c = 0; c < 4; c++)
            color.channel[c] +=
                (float)(areas[i] / total) * (colors[i].channel[c] - colors[0].channel[c]);
    return color;
}

static bool add_triangle(const zp_view *view, const zp_view_projection *projection,
                         uint32_t polygon, uint32_t triangle, zp_screen_triangles *list,
                         zp_error *error)
{
    const zp_scene *scene = view->scene;
    const uint32_t *ring = zp_polygon_vertices(scene, &scene->polygons.items[polygon]);
    zp_vec3 corners[3], points[MAX_CLIPPED_CORNERS], spare[MAX_CLIPPED_CORNERS];
    bool clipped = false;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t vertex = ring[i > 0 ? triangle + i : 0];
        points[i] = corners[i] = zp_to_eye_space(projection, scene->positions.items[vertex]);
        clipped |= zp_needs_clipping(projection, corners[i]);
    }
    const size_t count =
        clipped ? zp_clip_polygon(projection, points, spare, 3, MAX_CLIPPED_CORNERS) : 3;

    zp_paint paint;
    zp_paint_triangle(view, polygon, triangle, &paint);
    zp_screen_vertex vertices[MAX_CLIPPED_CORNERS];
    for (size_t i = 0; i < count; i++)
        vertices[i] = (zp_screen_vertex){zp_to_screen(projection, points[i]), points[i].z,
                                         clipped ? color_within(corners, paint.colors, points[i])
                                                 : paint.colors[i]};
    for (size_t i = 2; i < count; i++) {
        const zp_screen_triangle part = {{vertices[0], vertices[i - 1], vertices[i]}, polygon};
        if (!ZP_PUSH(*list, part, error))
            return false;
    }
    return true;
}

bool zp_view_triangles(const zp_view *view, double margin, zp_screen_triangles *list,
                       zp_error *error)
{
    zp_view_projection projection = view->projection;
    const zp_extent picture = {
        zp_sub_2d((zp_vec2){0, 0}, projection.center),
        zp_sub_2d((zp_vec2){view->screen.x1, view->screen.y1}, projection.center)};
    projection.guard = zp_extent_grown(picture, margin);
    for (uint32_t polygon = 0; polygon < view->polygon_count; polygon++) {
        if (view->desc.cull_back && !zp_view_sees_front(view, polygon))
            continue;
        for (uint32_t i = 0; i < zp_paint_triangle_count(view, polygon); i++)
            if (!add_triangle(view, &projection, polygon, i, list, error))
                return false;
    }
    return true;
}
