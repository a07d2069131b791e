/* Segments of one style can be one path, and their order does not matter, unless one of another
 * style comes between them. So segments go down from back to front on a coarse grid, and each takes
 * the lowest level that is over all other styles where it lands. Each style on each level is one
 * item.
 */
#include "vector/strokes/stroker.h"

#define LONGEST_SEGMENT 16.0 /* pixels; one nearness has to stand for all of it */

enum { SMALLEST_SQUARE = 4, MAX_SQUARES = 512 }; /* pixels; along a side */

typedef struct square {
    uint32_t level, style; /* of the last segment here; no style is 0 */
} square;

typedef struct layering {
    zp_visible_segments *segments;
    zp_keyed *order;
    uint32_t *styles, *levels; /* of each segment */
    square *grid;
    int side, columns, rows;
    double farthest; /* nearness, from which floats can tell the rest apart */
} layering;

static bool stands_alone(const zp_item *item)
{
    return item->kind == ZP_ITEM_LABEL || item->clip.run_count > 0;
}

static bool same_style(const zp_item *a, const zp_item *b)
{
    return !stands_alone(a) && !stands_alone(b) && a->color == b->color && a->size == b->size;
}

static bool all_alike(const zp_visible_segments *segments)
{
    for (size_t i = 1; i < segments->count; i++)
        if (!same_style(&segments->items[0].item, &segments->items[i].item))
            return false;
    return true;
}

static bool shorten(zp_visible_segments *segments, zp_error *error)
{
    for (size_t i = 0, count = segments->count; i < count; i++) {
        const zp_visible_segment whole = segments->items[i];
        const int parts = stands_alone(&whole.item)
                              ? 1
                              : (int)(zp_distance_2d(whole.from, whole.to) / LONGEST_SEGMENT) + 1;
        zp_visible_segment rest = whole;
        for (int k = 1; k < parts; k++) {
            zp_visible_segment part = rest;
            rest.from = part.to = zp_between(whole.from, whole.to, (double)k / parts);
            rest.from_nearness = part.to_nearness =
                whole.from_nearness + (whole.to_nearness - whole.from_nearness) * k / parts;
            if (!ZP_PUSH(*segments, part, error))
                return false;
        }
        segments->items[i] = rest;
    }
    return true;
}

typedef enum sort_key { WIDTH, COLOR, ALONE, NEARNESS, STYLE, LEVEL } sort_key;

static uint32_t key_of(const layering *work, uint32_t segment, sort_key key)
{
    const zp_visible_segment *own = &work->segments->items[segment];
    switch (key) {
    case WIDTH:
        return zp_float_key(own->item.size);
    case COLOR:
        return own->item.color;
    case ALONE:
        return stands_alone(&own->item);
    case NEARNESS:
        return zp_float_key((float)(own->from_nearness + own->to_nearness - 2 * work->farthest));
    case STYLE:
        return work->styles[segment];
    default:
        return work->levels[segment];
    }
}

static void sort_by(layering *work, sort_key key)
{
    const size_t count = work->segments->count;
    for (size_t i = 0; i < count; i++)
        work->order[i].key = key_of(work, work->order[i].item, key);
    zp_sort_keyed(work->order, work->order + count, count);
}

static void start_order(layering *work)
{
    for (uint32_t i = 0; i < work->segments->count; i++)
        work->order[i].item = i;
}

static void number_styles(layering *work)
{
    const zp_visible_segment *segments = work->segments->items;
    sort_by(work, WIDTH);
    sort_by(work, COLOR);
    sort_by(work, ALONE);
    for (uint32_t i = 0, style = 0; i < work->segments->count; i++) {
        const uint32_t own = work->order[i].item;
        style +=
            i == 0 || !same_style(&segments[work->order[i - 1].item].item, &segments[own].item);
        work->styles[own] = style;
    }
}

static int square_at(const layering *work, double position, int count)
{
    return (int)ZP_CLAMP(position / work->side, 0, count - 1);
}

static zp_extent extent_of(const zp_visible_segment *segment)
{
    const zp_vec2 from = segment->from, to = segment->to, reach = segment->reach;
    return (zp_extent){{fmin(from.x, to.x) - reach.x, fmin(from.y, to.y) - reach.y},
                       {fmax(from.x, to.x) + reach.x, fmax(from.y, to.y) + reach.y}};
}

static uint32_t lay_down(layering *work, const zp_visible_segment *segment, uint32_t style)
{
    const zp_extent box = extent_of(segment);
    const zp_rect area = {square_at(work, box.low.x, work->columns),
                          square_at(work, box.low.y, work->rows),
                          square_at(work, box.high.x, work->columns) + 1,
                          square_at(work, box.high.y, work->rows) + 1};
    uint32_t level = 0;
    for (int y = area.y0; y < area.y1; y++)
        for (int x = area.x0; x < area.x1; x++) {
            const square *under = &work->grid[y * work->columns + x];
            const uint32_t needed = under->level + (under->style != 0 && under->style != style);
            level = ZP_MAX(level, needed);
        }
    for (int y = area.y0; y < area.y1; y++)
        for (int x = area.x0; x < area.x1; x++)
            work->grid[y * work->columns + x] = (square){level, style};
    return level;
}

static bool find_levels(layering *work, const zp_view_desc *view, zp_error *error)
{
    work->side = ZP_MAX(SMALLEST_SQUARE, ZP_MAX(view->width, view->height) / MAX_SQUARES);
    work->columns = view->width / work->side + 1;
    work->rows = view->height / work->side + 1;
    work->grid =
        zp_alloc_zeroed((size_t)work->columns * (size_t)work->rows, sizeof *work->grid, error);
    if (!work->grid)
        return false;
    number_styles(work);
    start_order(work);
    work->farthest = INFINITY;
    for (size_t i = 0; i < work->segments->count; i++)
        work->farthest = fmin(work->farthest, work->segments->items[i].from_nearness);
    sort_by(work, NEARNESS);
    for (size_t i = 0; i < work->segments->count; i++) {
        const uint32_t own = work->order[i].item;
        work->levels[own] = lay_down(work, &work->segments->items[own], work->styles[own]);
    }
    sort_by(work, STYLE);
    sort_by(work, LEVEL);
    return true;
}

static bool add_items(zp_stroker *stroker, const layering *work, zp_error *error)
{
    zp_path_builder *builder = &stroker->builder;
    for (size_t i = 0, count = work->segments->count; i < count; i++) {
        const uint32_t own = work->order[i].item, next = work->order[i + (i + 1 < count)].item;
        const zp_visible_segment *segment = &work->segments->items[own];
        zp_extent_include(&stroker->drawing->stroke_extent, extent_of(segment).low);
        zp_extent_include(&stroker->drawing->stroke_extent, extent_of(segment).high);
        if (!zp_path_builder_add_segment(builder, zp_point_at(segment->from),
                                         zp_point_at(segment->to), error))
            return false;
        if (next != own && work->styles[next] == work->styles[own] &&
            work->levels[next] == work->levels[own] &&
            builder->segments.count < ZP_MAX_EDGES_A_PATH)
            continue;
        zp_item item = segment->item;
        if (!zp_trace_lines(builder, &stroker->drawing->paths, &item.path, error) ||
            !zp_add_item(&stroker->drawing->strokes, item, error))
            return false;
    }
    return true;
}

bool zp_merge_segments(zp_stroker *stroker, zp_visible_segments *segments, zp_error *error)
{
    const bool alike = all_alike(segments);
    if (!alike && !shorten(segments, error))
        return false;
    layering work = {.segments = segments,
                     .order = zp_alloc(2 * segments->count, sizeof *work.order, error),
                     .styles = zp_alloc_zeroed(segments->count, sizeof *work.styles, error),
                     .levels = zp_alloc_zeroed(segments->count, sizeof *work.levels, error)};
    bool ok = work.order && work.styles && work.levels;
    if (ok) {
        start_order(&work);
        ok = (alike || find_levels(&work, &stroker->visible->view.desc, error)) &&
             add_items(stroker, &work, error);
    }
    free(work.order);
    free(work.styles);
    free(work.levels);
    free(work.grid);
    return ok;
}
