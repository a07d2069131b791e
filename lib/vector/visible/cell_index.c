#include "vector/visible/cell_index.h"

#include "core/base/parallel.h"
#include "core/base/sort.h"

/* Morton's order, with `scale` steps to a pixel. */
static uint32_t curve_position(zp_vec2 point, double scale)
{
    const uint32_t x = (uint32_t)ZP_CLAMP(point.x * scale, 0, UINT16_MAX);
    const uint32_t y = (uint32_t)ZP_CLAMP(point.y * scale, 0, UINT16_MAX);
    uint32_t position = 0;
    for (int bit = 0; bit < 16; bit++)
        position |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return position;
}

typedef struct builder {
    zp_cell_index *index;
    const zp_map *map;
} builder;

static bool bound_cells(void *context, zp_share *share)
{
    const builder *work = context;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_cell *cell = &work->map->cells.items[work->index->cells[i]];
        work->index->boxes[i] =
            zp_cell_bounds_of(zp_cell_corners(work->map, cell), cell->outline.count);
    }
    return true;
}

/* Fills the level after the last. */
static bool bound_groups(void *context, zp_share *share)
{
    const zp_cell_index *index = context;
    const size_t start = index->starts[index->levels - 1], end = index->starts[index->levels];
    for (size_t i; zp_next_item(share, &i);) {
        const size_t first = start + i * ZP_CELL_FAN_OUT;
        index->boxes[end + i] = zp_cell_bounds_unite(&index->boxes[first],
                                                     ZP_MIN(end - first, (size_t)ZP_CELL_FAN_OUT));
    }
    return true;
}

static void sort_cells(zp_cell_index *index, const zp_map *map, zp_keyed *order)
{
    const size_t count = map->cells.count;
    const zp_vec2 size = zp_convex_extent(map->corners.items, map->corners.count).high;
    const double scale = UINT16_MAX / fmax(size.x, size.y);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (zp_keyed){curve_position(zp_cell_middle(map, &map->cells.items[i]), scale), i};
    zp_sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        index->cells[i] = order[i].item;
}

bool zp_cell_index_build(zp_cell_index *index, const zp_map *map, int threads, zp_error *error)
{
    size_t count = map->cells.count;
    zp_keyed *order = zp_alloc(2 * count, sizeof *order, error);
    index->cells = zp_alloc(count, sizeof *index->cells, error);
    index->boxes = zp_alloc(count + count / 2 + ZP_CELL_INDEX_LEVELS, sizeof *index->boxes, error);
    const bool ok = order && index->cells && index->boxes;
    if (ok) {
        sort_cells(index, map, order);
        zp_parallel_for(threads, count, ZP_ITEMS_A_CHUNK, bound_cells, &(builder){index, map},
                        NULL);
        for (index->starts[index->levels = 1] = count; count > 1; index->levels++) {
            count = (count + ZP_CELL_FAN_OUT - 1) / ZP_CELL_FAN_OUT;
            zp_parallel_for(threads, count, ZP_ITEMS_A_CHUNK, bound_groups, index, NULL);
            index->starts[index->levels + 1] = index->starts[index->levels] + count;
        }
    }
    free(order);
    return ok;
}

typedef struct search {
    const zp_cell_index *index;
    zp_vec2 from, to;
    zp_extent extent;
    zp_line line;
    double reach;
    size_t enough;
    zp_index_array *found;
} search;

static bool is_near(const search *query, const zp_cell_bounds *bounds)
{
    const zp_extent *box = &bounds->box;
    if (!zp_extents_meet(&query->extent, box))
        return false;
    for (const zp_half_plane *side = bounds->sides; side < bounds->sides + 2; side++)
        if (ZP_MAX(zp_half_plane_at(*side, query->from), zp_half_plane_at(*side, query->to)) <
            -zp_wedge_reach(query->reach))
            return false;
    const double spread = fabs(query->line.a) * (box->high.x - box->low.x) +
                          fabs(query->line.b) * (box->high.y - box->low.y);
    return fabs(zp_line_distance(&query->line, zp_between(box->low, box->high, 0.5))) <=
           spread / 2 + query->reach;
}

static bool collect(const search *query, int level, size_t first, zp_error *error)
{
    const zp_cell_index *index = query->index;
    const size_t start = index->starts[level], count = index->starts[level + 1] - start;
    for (size_t i = first; i < ZP_MIN(first + ZP_CELL_FAN_OUT, count); i++)
        if (query->found->count < query->enough && is_near(query, &index->boxes[start + i]) &&
            !(level > 0 ? collect(query, level - 1, i * ZP_CELL_FAN_OUT, error)
                        : ZP_PUSH(*query->found, index->cells[i], error)))
            return false;
    return true;
}

bool zp_cells_near(const zp_cell_index *index, zp_vec2 from, zp_vec2 to, double reach,
                   size_t enough, zp_index_array *found, zp_error *error)
{
    search query = {
        index, from, to, .extent = {from, from}, .reach = reach, .enough = enough, .found = found};
    zp_extent_include(&query.extent, to);
    query.extent = zp_extent_grown(query.extent, reach);
    if (zp_distance_2d(from, to) > ZP_ON_LINE)
        query.line = zp_line_through(from, to, 0);
    return collect(&query, index->levels - 1, 0, error);
}
