/* Segments of one style can be one path, and their order does not matter, unless one of another
 * style comes between them. So segments go down from back to front on a coarse grid, and each takes
 * the lowest level that is over all other styles where it lands. Each style on each level is one
 * item.
 */
#include "vector/strokes/polylines.h"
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

/* The edges of faces meet only at their ends, where it does not matter which is on top. */
static bool needs_levels(const zp_visible_segments *segments)
{
    bool alike = true, of_faces = true;
    for (size_t i = 0; i < segments->count; i++) {
        alike &= same_style(&segments->items[0].item, &segments->items[i].item);
        of_faces &= segments->items[i].of_faces;
    }
    return !alike && !of_faces;
}

static bool shorten(zp_visible_segments *segments, zp_error *error)
{
    for (size_t i = 0, count = segments->count; i < count; i++) {
        const zp_visible_segment whole = segments->items[i];
        const int parts = stands_alone(&whole.item)
                              ? 1
                              : (int)(zp_distance_2d(whole.from, whole.to) / LONGEST_SEGMENT) + 1;
        segments->items[i] = zp_part_of_segment(&whole, 0, 1.0 / parts);
        for (int k = 1; k < parts; k++)
            if (!ZP_PUSH(*segments,
                         zp_part_of_segment(&whole, (double)k / parts, (k + 1.0) / parts), error))
                return false;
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

/* Makes items of the builder's segments, which all have this style. */
static bool add_paths(zp_stroker *stroker, zp_item item, bool of_faces, zp_error *error)
{
    zp_path_store *store = &stroker->drawing->paths;
    /* Specks of an edge are left where it is seen end-on, or through a crack. */
    const double gap = zp_widest_gap(&item);
    const zp_joining joining = {gap, of_faces ? 2 * gap : 0};
    zp_path all;
    if (!zp_join_segments(&stroker->builder, joining, store, &all, error) ||
        !zp_order_for_pen(store, all.first_run, &stroker->pen, error))
        return false;
    item.path = (zp_path){all.first_run, 0};
    for (uint32_t run = all.first_run, points = 0; run < store->runs.count; run++) {
        item.path.run_count++;
        points += store->runs.items[run].count;
        if (points < ZP_MAX_EDGES_A_PATH && run + 1 < store->runs.count)
            continue;
        if (!zp_add_item(&stroker->drawing->strokes, item, error))
            return false;
        item.path = (zp_path){run + 1, 0};
        points = 0;
    }
    return true;
}

static bool add_segment(zp_stroker *stroker, const zp_visible_segment *segment, zp_error *error)
{
    const zp_point from = zp_point_at(segment->from);
    zp_point to = zp_point_at(segment->to);
    if (zp_same_point(from, to)) {
        /* A point is a dot, but some viewers and plotters skip a stroke that has no length. */
        if (segment->of_faces || segment->item.kind == ZP_ITEM_DASHES)
            return true;
        to.x++;
    }
    zp_extent_include(&stroker->drawing->stroke_extent, extent_of(segment).low);
    zp_extent_include(&stroker->drawing->stroke_extent, extent_of(segment).high);
    return zp_path_builder_add_segment(&stroker->builder, from, to, error);
}

static bool add_items(zp_stroker *stroker, const layering *work, zp_error *error)
{
    bool of_faces = true;
    for (size_t i = 0, count = work->segments->count; i < count; i++) {
        const uint32_t own = work->order[i].item, next = work->order[i + (i + 1 < count)].item;
        const zp_visible_segment *segment = &work->segments->items[own];
        of_faces &= segment->of_faces;
        if (!add_segment(stroker, segment, error))
            return false;
        if (next != own && work->styles[next] == work->styles[own] &&
            work->levels[next] == work->levels[own])
            continue;
        if (!add_paths(stroker, segment->item, of_faces, error))
            return false;
        of_faces = true;
    }
    return true;
}

static bool add_in_order(zp_stroker *stroker, zp_visible_segments *segments, bool by_depth,
                         zp_error *error)
{
    layering work = {.segments = segments,
                     .order = zp_alloc(2 * segments->count, sizeof *work.order, error),
                     .styles = zp_alloc_zeroed(segments->count, sizeof *work.styles, error),
                     .levels = zp_alloc_zeroed(segments->count, sizeof *work.levels, error)};
    bool ok = work.order && work.styles && work.levels;
    if (ok) {
        start_order(&work);
        number_styles(&work);
        ok = (!by_depth || find_levels(&work, &stroker->visible->view.desc, error)) &&
             add_items(stroker, &work, error);
    }
    free(work.order);
    free(work.styles);
    free(work.levels);
    free(work.grid);
    return ok;
}

/* Dashes lie under all the rest. */
bool zp_add_stroke_items(zp_stroker *stroker, zp_error *error)
{
    zp_visible_segments *solid = &stroker->segments, dashes = {0};
    while (solid->count > 0 && solid->items[solid->count - 1].item.kind == ZP_ITEM_DASHES) {
        dashes.items = &solid->items[--solid->count];
        dashes.count++;
    }
    const bool by_depth = needs_levels(solid);
    return add_in_order(stroker, &dashes, false, error) && (!by_depth || shorten(solid, error)) &&
           add_in_order(stroker, solid, by_depth, error);
}
