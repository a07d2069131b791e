/* Labels, points and wide lines can be partly hidden across their width. They stay text and
 * strokes, and get a clip where they need one. */
#include "vector/strokes/stroker.h"

#define CLIP_MARGIN 1.0 /* pixels, so that a clip cuts nothing but what hides the segment */

/* The names of lines that are not the map's. */
enum { FIRST_SIDE = 0, FIRST_DEPTH_CUT = 4 };

typedef struct cutter {
    zp_stroker *stroker;
    const zp_visible_segment *segment;
    const zp_depth_plane *depth;
    zp_line sides[4];
    bool as_it_is; /* all of it shows in its own colour */
} cutter;

static void frame_segment(cutter *work, double margin)
{
    const zp_visible_segment *segment = work->segment;
    const double length = zp_distance_2d(segment->from, segment->to);
    const zp_vec2 along = zp_direction_2d(zp_sub_2d(segment->to, segment->from));
    const zp_vec2 middle = zp_between(segment->from, segment->to, 0.5);
    for (uint32_t i = 0; i < 4; i++) {
        const double sign = i < 2 ? 1 : -1;
        const zp_vec2 inward = i % 2 ? (zp_vec2){-along.y * sign, along.x * sign}
                                     : (zp_vec2){along.x * sign, along.y * sign};
        const double reach = margin + (i % 2 ? segment->reach.y : segment->reach.x + length / 2);
        work->sides[i] =
            (zp_line){inward.x, inward.y, reach - (inward.x * middle.x + inward.y * middle.y),
                      work->stroker->visible->map.line_count + FIRST_SIDE + i};
    }
}

static bool keep_part(cutter *work, const zp_cell *cell, uint32_t layers, zp_convex part,
                      zp_error *error)
{
    zp_stroker *stroker = work->stroker;
    if (part.count == 0)
        return true;
    const zp_vec2 middle = zp_convex_middle(&stroker->corners.items[part.first], part.count);
    const zp_keyed entry = {
        zp_stroke_color(stroker, cell, layers, work->segment->item.color, middle),
        (uint32_t)stroker->parts.count};
    work->as_it_is &= entry.key == work->segment->item.color;
    return entry.key == 0 ||
           (ZP_PUSH(stroker->parts, part, error) && ZP_PUSH(stroker->order, entry, error));
}

static bool cut_by_cell(cutter *work, const zp_cell *cell, zp_error *error)
{
    const zp_visible_set *visible = work->stroker->visible;
    zp_corner_array *corners = &work->stroker->corners;
    zp_convex rest;
    bool ok = zp_convex_copy(corners, zp_cell_corners(&visible->map, cell), cell->outline.count,
                             &rest, error);
    for (int i = 0; ok && i < 4; i++)
        ok = zp_convex_split(corners, rest, &work->sides[i], &rest, NULL, error);

    for (uint32_t i = 0; ok && i < cell->layer_count && rest.count > 0; i++) {
        const zp_depth_plane *own = work->depth, *other = &zp_cell_layer(visible, cell, i)->depth;
        const uint32_t surface = visible->map.layers.items[cell->first_layer + i];
        const zp_line level =
            zp_line_where_zero(own->a - other->a, own->b - other->b, own->c - other->c,
                               visible->map.line_count + FIRST_DEPTH_CUT + surface);
        zp_convex in_front;
        ok = zp_convex_split(corners, rest, &level, &in_front, &rest, error) &&
             keep_part(work, cell, i, in_front, error);
    }
    return ok && keep_part(work, cell, cell->layer_count, rest, error);
}

/* Lists the parts that show, by colour. */
static bool cut_by_nearby_cells(cutter *work, double margin, zp_error *error)
{
    zp_stroker *stroker = work->stroker;
    frame_segment(work, margin);
    stroker->corners.count = stroker->parts.count = stroker->order.count = 0;
    for (size_t i = 0; i < stroker->nearby.count; i++)
        if (!cut_by_cell(work, &stroker->visible->map.cells.items[stroker->nearby.items[i]], error))
            return false;
    if (!ZP_RESERVE(stroker->order, 2 * stroker->order.count, error))
        return false;
    zp_sort_keyed(stroker->order.items, stroker->order.items + stroker->order.count,
                  stroker->order.count);
    return true;
}

static bool add_clipped(zp_stroker *stroker, zp_visible_segment segment, const zp_keyed *parts,
                        size_t count, zp_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const zp_convex part = stroker->parts.items[parts[i].item];
        if (!zp_path_builder_add_convex(&stroker->builder, &stroker->corners.items[part.first],
                                        part.count, error))
            return false;
    }
    segment.item.color = parts->key;
    return zp_path_builder_unite(&stroker->builder, error) &&
           zp_trace_outlines(&stroker->builder, &stroker->drawing->paths, &segment.item.clip,
                             error) &&
           (segment.item.clip.run_count == 0 || ZP_PUSH(stroker->segments, segment, error));
}

bool zp_stroke_wide(zp_stroker *stroker, const zp_visible_segment *segment,
                    const zp_depth_plane *depth, zp_error *error)
{
    cutter work = {.stroker = stroker, .segment = segment, .depth = depth, .as_it_is = true};
    const double reach = M_SQRT2 * (fmax(segment->reach.x, segment->reach.y) + CLIP_MARGIN);
    stroker->nearby.count = 0;
    if (!zp_cells_near(&stroker->index, segment->from, segment->to, reach, SIZE_MAX,
                       &stroker->nearby, error) ||
        !cut_by_nearby_cells(&work, 0, error))
        return false;
    if (stroker->order.count == 0)
        return true;
    if (work.as_it_is)
        return ZP_PUSH(stroker->segments, *segment, error);

    if (!cut_by_nearby_cells(&work, CLIP_MARGIN, error))
        return false;
    for (size_t first = 0, end; first < stroker->order.count; first = end) {
        end = zp_keyed_run_end(stroker->order.items, first, stroker->order.count);
        if (!add_clipped(stroker, *segment, &stroker->order.items[first], end - first, error))
            return false;
    }
    return true;
}
