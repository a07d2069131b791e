#include "vector/visible/convex.h"

#include <string.h>

zp_line zp_line_where_zero(double a, double b, double c, uint32_t id)
{
    const double length = sqrt(a * a + b * b);
    if (!(length > fabs(c) * 1e-12))
        return (zp_line){0, 0, c >= 0 ? 1e12 : -1e12, id};
    return (zp_line){a / length, b / length, c / length, id};
}

zp_line zp_line_through(zp_vec2 from, zp_vec2 to, uint32_t id)
{
    const double a = from.y - to.y, b = to.x - from.x;
    return zp_line_where_zero(a, b, -(a * from.x + b * from.y), id);
}

static bool make_room(zp_corner_array *corners, size_t more, zp_error *error)
{
    if (corners->count + more > UINT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "too many corners for one vector figure");
    return ZP_RESERVE(*corners, corners->count + more, error);
}

/* The line is thick: all that is within ZP_ON_LINE of it is at 0. */
static double distance_from(const zp_line *line, zp_vec2 point)
{
    const double distance = zp_line_distance(line, point);
    return fabs(distance) > ZP_ON_LINE ? distance : 0;
}

/* This is zp_clip_to_half_plane, but each edge also keeps the name of the line that it lies on. */
static zp_convex keep_side(zp_corner_array *corners, zp_convex whole, const zp_line *line, int side)
{
    const zp_corner *from = &corners->items[whole.first];
    zp_corner *to = &corners->items[corners->count];
    uint32_t kept = 0;
    double here = side * distance_from(line, from[0].at);
    for (uint32_t i = 0; i < whole.count; i++) {
        const zp_vec2 next_at = from[i + 1 < whole.count ? i + 1 : 0].at;
        const double next = side * distance_from(line, next_at);
        const zp_clip_step step = zp_clip_edge(here, next);
        if (step.keeps_start)
            to[kept++] = (zp_corner){from[i].at, here == 0 && next < 0 ? line->id : from[i].line};
        if (step.crosses)
            to[kept++] = (zp_corner){zp_between(from[i].at, next_at, step.t),
                                     here > 0 ? line->id : from[i].line};
        here = next;
    }
    corners->count += kept;
    return (zp_convex){(uint32_t)corners->count - kept, kept};
}

bool zp_convex_split(zp_corner_array *corners, zp_convex whole, const zp_line *line,
                     zp_convex *inside, zp_convex *outside, zp_error *error)
{
    bool any_inside = false, any_outside = false;
    for (uint32_t i = 0; i < whole.count; i++) {
        const double distance = zp_line_distance(line, corners->items[whole.first + i].at);
        any_inside |= distance > ZP_ON_LINE;
        any_outside |= distance < -ZP_ON_LINE;
    }
    const bool cut = any_inside && any_outside;
    if (cut && !make_room(corners, 4 * (size_t)whole.count, error))
        return false;
    const zp_convex none = {0, 0};
    *inside = cut ? keep_side(corners, whole, line, 1) : any_inside ? whole : none;
    if (outside)
        *outside = cut ? keep_side(corners, whole, line, -1) : any_inside ? none : whole;
    return true;
}

bool zp_convex_copy(zp_corner_array *corners, const zp_corner *from, size_t count, zp_convex *copy,
                    zp_error *error)
{
    if (!make_room(corners, count, error))
        return false;
    if (count > 0)
        memcpy(&corners->items[corners->count], from, count * sizeof *from);
    *copy = (zp_convex){(uint32_t)corners->count, (uint32_t)count};
    corners->count += count;
    return true;
}

static bool bulges(zp_vec2 before, zp_vec2 corner, zp_vec2 after)
{
    const double turn = zp_twice_area(before, corner, after);
    return turn > ZP_ON_LINE / 10 * (fabs(after.x - before.x) + fabs(after.y - before.y));
}

/* Graham's scan, from the leftmost point, on points that are in order already. */
bool zp_convex_from_points(zp_corner_array *corners, const zp_vec2 *points, size_t count,
                           uint32_t first_id, zp_convex *convex, zp_error *error)
{
    if (!make_room(corners, count + 1, error))
        return false;
    size_t at = 0;
    double area = 0;
    for (size_t i = 1; i < count; i++) {
        area += zp_twice_area(points[0], points[i - 1], points[i]);
        if (points[i].x < points[at].x ||
            (points[i].x == points[at].x && points[i].y < points[at].y))
            at = i;
    }

    zp_corner *hull = &corners->items[corners->count];
    uint32_t kept = 0;
    for (size_t i = 0; i <= count; i++) {
        while (kept >= 2 && !(i == count && kept == 2) &&
               !bulges(hull[kept - 2].at, hull[kept - 1].at, points[at]))
            kept--;
        hull[kept++] = (zp_corner){points[at], first_id + (uint32_t)at};
        at = area > 0 ? (at + 1 < count ? at + 1 : 0) : (at > 0 ? at : count) - 1;
    }
    *convex = (zp_convex){(uint32_t)corners->count, kept > 3 ? kept - 1 : 0};
    corners->count += convex->count;
    return true;
}

double zp_convex_area(const zp_corner *corners, size_t count)
{
    double area = 0;
    for (size_t i = 2; i < count; i++)
        area += zp_twice_area(corners[0].at, corners[i - 1].at, corners[i].at);
    return area / 2;
}

zp_vec2 zp_convex_middle(const zp_corner *corners, size_t count)
{
    zp_vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++)
        sum = (zp_vec2){sum.x + corners[i].at.x, sum.y + corners[i].at.y};
    return (zp_vec2){sum.x / (double)count, sum.y / (double)count};
}

zp_extent zp_convex_extent(const zp_corner *corners, size_t count)
{
    zp_extent extent = ZP_NO_EXTENT;
    for (size_t i = 0; i < count; i++)
        zp_extent_include(&extent, corners[i].at);
    return extent;
}

/* The box keeps a sharp tip from growing by far more than the margin. */
bool zp_convex_trim(const zp_corner *corners, size_t count, double margin, zp_vec2 from, zp_vec2 to,
                    zp_interval *part)
{
    zp_extent_trim(zp_extent_grown(zp_convex_extent(corners, count), margin), from, to, part);
    for (size_t i = 0; i < count && part->start <= part->end; i++) {
        const zp_vec2 a = corners[i].at, b = corners[i + 1 < count ? i + 1 : 0].at;
        const double grown = margin * zp_distance_2d(a, b);
        zp_interval_keep_positive(part, zp_twice_area(a, b, from) + grown,
                                  zp_twice_area(a, b, to) + grown);
    }
    return part->start <= part->end;
}
