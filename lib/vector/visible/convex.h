/* Convex outlines on the screen, and cutting them along a line. */
#ifndef ZP_VECTOR_VISIBLE_CONVEX_H
#define ZP_VECTOR_VISIBLE_CONVEX_H

#include "core/base/clipping.h"
#include "core/base/memory.h"

/* A corner this close to a line, in pixels, is on it. So the edge that two faces share, which each
 * of them rounds in its own way, leaves no sliver between them. */
#define ZP_ON_LINE 1e-4

/* a * x + b * y + c is the distance from it, positive on the inside. */
typedef struct zp_line {
    double a, b, c;
    uint32_t id;
} zp_line;

/* `line` names the line that the edge to the next corner lies on. Two outlines that were made by
 * cutting can touch only along edges with the same name, so they join again with no tolerance. */
typedef struct zp_corner {
    zp_vec2 at;
    uint32_t line;
} zp_corner;

typedef ZP_ARRAY(zp_corner) zp_corner_array;

/* A run of corners in such an array. It has the inside on its right, with y down. */
typedef struct zp_convex {
    uint32_t first, count;
} zp_convex;

static inline double zp_line_distance(const zp_line *line, zp_vec2 point)
{
    return line->a * point.x + line->b * point.y + line->c;
}

static inline zp_line zp_line_reversed(zp_line line)
{
    return (zp_line){-line.a, -line.b, -line.c, line.id};
}

/* Where a * x + b * y + c is 0. If that is constant, everything is far to one side. */
zp_line zp_line_where_zero(double a, double b, double c, uint32_t id);
zp_line zp_line_through(zp_vec2 from, zp_vec2 to, uint32_t id);

/* Appends the parts of `whole` on both sides of `line`, unless it lies on one side. A part may be
 * empty, and `outside` may be NULL. */
bool zp_convex_split(zp_corner_array *corners, zp_convex whole, const zp_line *line,
                     zp_convex *inside, zp_convex *outside, zp_error *error);

/* Appends a copy of corners from elsewhere. */
bool zp_convex_copy(zp_corner_array *corners, const zp_corner *from, size_t count, zp_convex *copy,
                    zp_error *error);

/* Appends `points` the right way round, without the corners that are straight or that rounding has
 * turned inwards. The edge from point i is named `first_id` + i. It is empty if it has no area. */
bool zp_convex_from_points(zp_corner_array *corners, const zp_vec2 *points, size_t count,
                           uint32_t first_id, zp_convex *convex, zp_error *error);

double zp_convex_area(const zp_corner *corners, size_t count);
zp_vec2 zp_convex_middle(const zp_corner *corners, size_t count);
zp_extent zp_convex_extent(const zp_corner *corners, size_t count);

/* Narrows part of a segment to what is inside a box. False if nothing is. */
static inline bool zp_extent_trim(zp_extent box, zp_vec2 from, zp_vec2 to, zp_interval *part)
{
    zp_interval_keep_positive(part, from.x - box.low.x, to.x - box.low.x);
    zp_interval_keep_positive(part, box.high.x - from.x, box.high.x - to.x);
    zp_interval_keep_positive(part, from.y - box.low.y, to.y - box.low.y);
    zp_interval_keep_positive(part, box.high.y - from.y, box.high.y - to.y);
    return part->start <= part->end;
}

/* Narrows part of a segment to what is inside an outline grown by `margin`. False if nothing is. */
bool zp_convex_trim(const zp_corner *corners, size_t count, double margin, zp_vec2 from, zp_vec2 to,
                    zp_interval *part);

#endif
