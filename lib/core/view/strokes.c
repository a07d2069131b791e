#include "core/view/strokes.h"

#include "core/base/vec2.h"
#include "core/view/clip.h"

enum { NEARBY_PARTS = 24 }; /* of one face, whose edges may run over each other */

zp_stroke_cursor zp_strokes_of(const zp_view *view, uint32_t polygon)
{
    const zp_polygon *polygons = view->scene->polygons.items;
    zp_stroke_cursor cursor = {polygon, polygon, 0};
    if (!(polygons[polygon].flags & ZP_POLYGON_PART))
        return cursor;
    const uint32_t face = polygons[polygon].face;
    while (cursor.polygon > 0 && polygons[cursor.polygon - 1].face == face &&
           polygon - cursor.polygon < NEARBY_PARTS)
        cursor.polygon--;
    while (cursor.last_polygon + 1 < view->polygon_count &&
           polygons[cursor.last_polygon + 1].face == face &&
           cursor.last_polygon - polygon < NEARBY_PARTS)
        cursor.last_polygon++;
    return cursor;
}

static inline void add_stroke(zp_strokes *strokes, zp_vec2 from, zp_vec2 to)
{
    const int i = strokes->count++;
    if (i == 0) {
        strokes->origin_x = (int)from.x;
        strokes->origin_y = (int)from.y;
    }
    strokes->x[i] = (float)(from.x - (strokes->origin_x + 0.5));
    strokes->y[i] = (float)(from.y - (strokes->origin_y + 0.5));
    const float dx = strokes->dx[i] = (float)(to.x - from.x),
                dy = strokes->dy[i] = (float)(to.y - from.y);
    strokes->per_square[i] = 1 / (dx * dx + dy * dy + 1e-12f);
}

void zp_next_strokes(const zp_view *view, zp_stroke_cursor *cursor, zp_strokes *strokes)
{
    const zp_scene *scene = view->scene;
    const zp_view_projection *projection = &view->projection;
    const zp_polygon polygon = scene->polygons.items[cursor->polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, &polygon);
    const uint32_t first = cursor->corner, count = ZP_MIN(polygon.corner_count - first, ZP_STROKES);
    cursor->corner = first + count < polygon.corner_count ? first + count : 0;
    cursor->polygon += cursor->corner == 0;

    zp_vec3 corners[ZP_STROKES + 1];
    zp_vec2 points[ZP_STROKES + 1];
    bool clipped = false;
    for (uint32_t i = 0; i <= count; i++) {
        corners[i] = zp_to_eye_space(
            projection, scene->positions.items[ring[i < count ? first + i : cursor->corner]]);
        points[i] = zp_to_screen(projection, corners[i]);
        clipped |= zp_needs_clipping(projection, corners[i]);
    }
    strokes->count = strokes->origin_x = strokes->origin_y = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (polygon.flags & ZP_POLYGON_PART &&
            scene->corner_diagonals.items[polygon.first_corner + first + i])
            continue;
        if (!clipped) {
            add_stroke(strokes, points[i], points[i + 1]);
            continue;
        }
        zp_vec3 from = corners[i], to = corners[i + 1];
        if (zp_clip_segment(projection, &from, &to))
            add_stroke(strokes, zp_to_screen(projection, from), zp_to_screen(projection, to));
    }
}

zp_rect zp_strokes_bounds(const zp_strokes *strokes, float radius, zp_rect within)
{
    zp_extent ends = ZP_NO_EXTENT;
    for (int i = 0; i < strokes->count; i++) {
        const double x = strokes->origin_x + 0.5 + strokes->x[i],
                     y = strokes->origin_y + 0.5 + strokes->y[i];
        zp_extent_include(&ends, (zp_vec2){x, y});
        zp_extent_include(&ends, (zp_vec2){x + strokes->dx[i], y + strokes->dy[i]});
    }
    ends = zp_extent_grown(ends, radius);
    return zp_rect_around(ends.low, ends.high, within);
}
