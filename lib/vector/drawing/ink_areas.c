/* Labels, points and wide lines can be partly hidden across their width. They stay text and
 * strokes, and get a clip where they need one. */
#include "vector/drawing/ink.h"

#define CLIP_MARGIN 1.0 /* pixels, so that a clip cuts nothing but what hides the dab */

/* The names of lines that are not the map's. */
enum { FIRST_SIDE = 0, FIRST_DEPTH_CUT = 4 };

typedef struct cutter {
    zp_inker *inker;
    const zp_dab *dab;
    const zp_depth_plane *depth;
    zp_line sides[4];
    bool as_it_is; /* all of it shows in its own colour */
} cutter;

static void frame_dab(cutter *work, double margin)
{
    const zp_dab *dab = work->dab;
    const double length = zp_distance_2d(dab->from, dab->to);
    const zp_vec2 along = length > 0 ? (zp_vec2){(dab->to.x - dab->from.x) / length,
                                                 (dab->to.y - dab->from.y) / length}
                                     : (zp_vec2){1, 0};
    const zp_vec2 middle = zp_between(dab->from, dab->to, 0.5);
    for (uint32_t i = 0; i < 4; i++) {
        const double sign = i < 2 ? 1 : -1;
        const zp_vec2 inward = i % 2 ? (zp_vec2){-along.y * sign, along.x * sign}
                                     : (zp_vec2){along.x * sign, along.y * sign};
        const double reach = margin + (i % 2 ? dab->reach.y : dab->reach.x + length / 2);
        work->sides[i] =
            (zp_line){inward.x, inward.y, reach - (inward.x * middle.x + inward.y * middle.y),
                      work->inker->sight->map.line_count + FIRST_SIDE + i};
    }
}

static bool keep_part(cutter *work, const zp_cell *cell, uint32_t layers, zp_convex part,
                      zp_error *error)
{
    zp_inker *inker = work->inker;
    if (part.count == 0)
        return true;
    const zp_vec2 middle = zp_convex_middle(&inker->corners.items[part.first], part.count);
    const zp_keyed entry = {zp_ink_color(inker, cell, layers, work->dab->item.color, middle),
                            (uint32_t)inker->parts.count};
    work->as_it_is &= entry.key == work->dab->item.color;
    return entry.key == 0 ||
           (ZP_PUSH(inker->parts, part, error) && ZP_PUSH(inker->order, entry, error));
}

static bool cut_by_cell(cutter *work, const zp_cell *cell, zp_error *error)
{
    const zp_sight *sight = work->inker->sight;
    zp_corner_array *corners = &work->inker->corners;
    zp_convex rest;
    bool ok = zp_convex_copy(corners, zp_cell_corners(&sight->map, cell), cell->outline.count,
                             &rest, error);
    for (int i = 0; ok && i < 4; i++)
        ok = zp_convex_split(corners, rest, &work->sides[i], &rest, NULL, error);

    for (uint32_t i = 0; ok && i < cell->layer_count && rest.count > 0; i++) {
        const zp_depth_plane *own = work->depth, *other = &zp_cell_layer(sight, cell, i)->depth;
        const uint32_t surface = sight->map.layers.items[cell->first_layer + i];
        const zp_line level =
            zp_line_where_zero(own->a - other->a, own->b - other->b, own->c - other->c,
                               sight->map.line_count + FIRST_DEPTH_CUT + surface);
        zp_convex in_front;
        ok = zp_convex_split(corners, rest, &level, &in_front, &rest, error) &&
             keep_part(work, cell, i, in_front, error);
    }
    return ok && keep_part(work, cell, cell->layer_count, rest, error);
}

/* Lists the parts that show, by colour. */
static bool cut_by_nearby_cells(cutter *work, double margin, zp_error *error)
{
    zp_inker *inker = work->inker;
    frame_dab(work, margin);
    inker->corners.count = inker->parts.count = inker->order.count = 0;
    for (size_t i = 0; i < inker->nearby.count; i++)
        if (!cut_by_cell(work, &inker->sight->map.cells.items[inker->nearby.items[i]], error))
            return false;
    if (!ZP_RESERVE(inker->order, 2 * inker->order.count, error))
        return false;
    zp_sort_keyed(inker->order.items, inker->order.items + inker->order.count, inker->order.count);
    return true;
}

static bool add_clipped(zp_inker *inker, zp_dab dab, const zp_keyed *parts, size_t count,
                        zp_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const zp_convex part = inker->parts.items[parts[i].item];
        if (!zp_path_builder_add_convex(&inker->builder, &inker->corners.items[part.first],
                                        part.count, error))
            return false;
    }
    dab.item.color = parts->key;
    return zp_path_builder_unite(&inker->builder, error) &&
           zp_trace_outlines(&inker->builder, &inker->drawing->paths, &dab.item.clip, error) &&
           (dab.item.clip.run_count == 0 || ZP_PUSH(inker->dabs, dab, error));
}

bool zp_ink_area(zp_inker *inker, const zp_dab *dab, const zp_depth_plane *depth, zp_error *error)
{
    cutter work = {.inker = inker, .dab = dab, .depth = depth, .as_it_is = true};
    const double reach = M_SQRT2 * (fmax(dab->reach.x, dab->reach.y) + CLIP_MARGIN);
    if (!zp_cells_near(&inker->index, dab->from, dab->to, reach, &inker->nearby, error) ||
        !cut_by_nearby_cells(&work, 0, error))
        return false;
    if (inker->order.count == 0)
        return true;
    if (work.as_it_is)
        return ZP_PUSH(inker->dabs, *dab, error);

    if (!cut_by_nearby_cells(&work, CLIP_MARGIN, error))
        return false;
    for (size_t first = 0, end; first < inker->order.count; first = end) {
        end = zp_keyed_run_end(inker->order.items, first, inker->order.count);
        if (!add_clipped(inker, *dab, &inker->order.items[first], end - first, error))
            return false;
    }
    return true;
}
