/* Dabs of one style can be one path, and their order does not matter, unless one of another style
 * comes between them. So dabs go down from back to front on a coarse grid, and each takes the
 * lowest level that is over all other styles where it lands. Each style on each level is one item.
 */
#include "vector/drawing/ink.h"

#define LONGEST_DAB 16.0 /* pixels; one nearness has to stand for all of it */

enum { SMALLEST_SQUARE = 4, MAX_SQUARES = 512 }; /* pixels; along a side */

typedef struct square {
    uint32_t level, style; /* of the last dab here; no style is 0 */
} square;

typedef struct stacker {
    zp_dab_array *dabs;
    zp_keyed *order;
    uint32_t *styles, *levels; /* of each dab */
    square *grid;
    int side, columns, rows;
    double farthest; /* nearness, from which floats can tell the rest apart */
} stacker;

static bool stands_alone(const zp_item *item)
{
    return item->kind == ZP_ITEM_LABEL || item->clip.run_count > 0;
}

static bool same_style(const zp_item *a, const zp_item *b)
{
    return !stands_alone(a) && !stands_alone(b) && a->color == b->color && a->size == b->size;
}

static bool all_alike(const zp_dab_array *dabs)
{
    for (size_t i = 1; i < dabs->count; i++)
        if (!same_style(&dabs->items[0].item, &dabs->items[i].item))
            return false;
    return true;
}

static bool shorten(zp_dab_array *dabs, zp_error *error)
{
    for (size_t i = 0, count = dabs->count; i < count; i++) {
        const zp_dab whole = dabs->items[i];
        const int parts = stands_alone(&whole.item)
                              ? 1
                              : (int)(zp_distance_2d(whole.from, whole.to) / LONGEST_DAB) + 1;
        zp_dab rest = whole;
        for (int k = 1; k < parts; k++) {
            zp_dab part = rest;
            rest.from = part.to = zp_between(whole.from, whole.to, (double)k / parts);
            rest.from_nearness = part.to_nearness =
                whole.from_nearness + (whole.to_nearness - whole.from_nearness) * k / parts;
            if (!ZP_PUSH(*dabs, part, error))
                return false;
        }
        dabs->items[i] = rest;
    }
    return true;
}

typedef uint32_t key_function(const stacker *work, uint32_t dab);

static uint32_t width_key(const stacker *work, uint32_t dab)
{
    return zp_float_key(work->dabs->items[dab].item.size);
}

static uint32_t color_key(const stacker *work, uint32_t dab)
{
    return work->dabs->items[dab].item.color;
}

static uint32_t alone_key(const stacker *work, uint32_t dab)
{
    return stands_alone(&work->dabs->items[dab].item);
}

static uint32_t nearness_key(const stacker *work, uint32_t dab)
{
    const zp_dab *own = &work->dabs->items[dab];
    return zp_float_key((float)(own->from_nearness + own->to_nearness - 2 * work->farthest));
}

static uint32_t style_key(const stacker *work, uint32_t dab)
{
    return work->styles[dab];
}

static uint32_t level_key(const stacker *work, uint32_t dab)
{
    return work->levels[dab];
}

static void sort_by(stacker *work, key_function *key)
{
    const size_t count = work->dabs->count;
    for (size_t i = 0; i < count; i++)
        work->order[i].key = key(work, work->order[i].item);
    zp_sort_keyed(work->order, work->order + count, count);
}

static void start_order(stacker *work)
{
    for (uint32_t i = 0; i < work->dabs->count; i++)
        work->order[i].item = i;
}

static void number_styles(stacker *work)
{
    const zp_dab *dabs = work->dabs->items;
    sort_by(work, width_key);
    sort_by(work, color_key);
    sort_by(work, alone_key);
    for (uint32_t i = 0, style = 0; i < work->dabs->count; i++) {
        const uint32_t own = work->order[i].item;
        style += i == 0 || !same_style(&dabs[work->order[i - 1].item].item, &dabs[own].item);
        work->styles[own] = style;
    }
}

static int square_at(const stacker *work, double position, int count)
{
    return (int)ZP_CLAMP(position / work->side, 0, count - 1);
}

static zp_extent extent_of(const zp_dab *dab)
{
    const zp_vec2 from = dab->from, to = dab->to, reach = dab->reach;
    return (zp_extent){{fmin(from.x, to.x) - reach.x, fmin(from.y, to.y) - reach.y},
                       {fmax(from.x, to.x) + reach.x, fmax(from.y, to.y) + reach.y}};
}

static uint32_t lay_down(stacker *work, const zp_dab *dab, uint32_t style)
{
    const zp_extent box = extent_of(dab);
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

static bool find_levels(stacker *work, const zp_view_desc *view, zp_error *error)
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
    for (size_t i = 0; i < work->dabs->count; i++)
        work->farthest = fmin(work->farthest, work->dabs->items[i].from_nearness);
    sort_by(work, nearness_key);
    for (size_t i = 0; i < work->dabs->count; i++) {
        const uint32_t own = work->order[i].item;
        work->levels[own] = lay_down(work, &work->dabs->items[own], work->styles[own]);
    }
    sort_by(work, style_key);
    sort_by(work, level_key);
    return true;
}

static bool add_items(zp_inker *inker, const stacker *work, zp_error *error)
{
    zp_path_builder *builder = &inker->builder;
    for (size_t i = 0, count = work->dabs->count; i < count; i++) {
        const uint32_t own = work->order[i].item, next = work->order[i + (i + 1 < count)].item;
        const zp_dab *dab = &work->dabs->items[own];
        zp_extent_include(&inker->drawing->ink_extent, extent_of(dab).low);
        zp_extent_include(&inker->drawing->ink_extent, extent_of(dab).high);
        if (!zp_path_builder_add_segment(builder, zp_point_at(dab->from), zp_point_at(dab->to),
                                         error))
            return false;
        if (next != own && work->styles[next] == work->styles[own] &&
            work->levels[next] == work->levels[own] &&
            builder->segments.count < ZP_MAX_EDGES_A_PATH)
            continue;
        zp_item item = dab->item;
        if (!zp_trace_lines(builder, &inker->drawing->paths, &item.path, error) ||
            !zp_add_item(&inker->drawing->ink, item, error))
            return false;
    }
    return true;
}

bool zp_stack_dabs(zp_inker *inker, zp_dab_array *dabs, zp_error *error)
{
    const bool alike = all_alike(dabs);
    if (!alike && !shorten(dabs, error))
        return false;
    stacker work = {.dabs = dabs,
                    .order = zp_alloc(2 * dabs->count, sizeof *work.order, error),
                    .styles = zp_alloc_zeroed(dabs->count, sizeof *work.styles, error),
                    .levels = zp_alloc_zeroed(dabs->count, sizeof *work.levels, error)};
    bool ok = work.order && work.styles && work.levels;
    if (ok) {
        start_order(&work);
        ok = (alike || find_levels(&work, &inker->sight->view.desc, error)) &&
             add_items(inker, &work, error);
    }
    free(work.order);
    free(work.styles);
    free(work.levels);
    free(work.grid);
    return ok;
}
