#include "vector/visible/cell_index.h"

#include "core/base/sort.h"

enum { FAN_OUT = 4 };

/* Morton's order, in quarters of a pixel. */
static uint32_t curve_position(zp_vec2 point)
{
    const uint32_t x = (uint32_t)ZP_CLAMP(point.x * 4, 0, UINT16_MAX);
    const uint32_t y = (uint32_t)ZP_CLAMP(point.y * 4, 0, UINT16_MAX);
    uint32_t position = 0;
    for (int bit = 0; bit < 16; bit++)
        position |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return position;
}

static void widen_strip(zp_cell_bounds *bounds, zp_vec2 point)
{
    const double offset = zp_dot_2d(bounds->across, point);
    bounds->strip =
        (zp_interval){ZP_MIN(bounds->strip.start, offset), ZP_MAX(bounds->strip.end, offset)};
}

/* The strip runs along the longest edge. */
static zp_cell_bounds bounds_of_cell(const zp_corner *corners, size_t count)
{
    zp_vec2 longest = {0, 0};
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const zp_vec2 edge = zp_sub_2d(corners[i].at, corners[before].at);
        if (zp_dot_2d(edge, edge) > zp_dot_2d(longest, longest))
            longest = edge;
    }
    zp_cell_bounds bounds = {zp_convex_extent(corners, count),
                             zp_direction_2d((zp_vec2){-longest.y, longest.x}),
                             {INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++)
        widen_strip(&bounds, corners[i].at);
    return bounds;
}

/* By the corners of the part of its strip that its box can reach. */
static void include_bounds(zp_cell_bounds *bounds, const zp_cell_bounds *part)
{
    zp_extent_include(&bounds->box, part->box.low);
    zp_extent_include(&bounds->box, part->box.high);
    const zp_vec2 across = part->across, along = {across.y, -across.x};
    const zp_vec2 size = zp_sub_2d(part->box.high, part->box.low);
    const double middle = zp_dot_2d(along, zp_between(part->box.low, part->box.high, 0.5));
    const double half = (fabs(along.x) * size.x + fabs(along.y) * size.y) / 2;
    for (int corner = 0; corner < 4; corner++) {
        const double s = corner < 2 ? middle - half : middle + half;
        const double t = corner % 2 ? part->strip.start : part->strip.end;
        widen_strip(bounds, (zp_vec2){s * along.x + t * across.x, s * along.y + t * across.y});
    }
}

static double size_of(const zp_extent *box)
{
    return box->high.x - box->low.x + box->high.y - box->low.y;
}

static void add_level(zp_cell_index *index)
{
    const size_t first = index->starts[index->levels - 1], end = index->starts[index->levels];
    size_t next = end;
    for (size_t group = first; group < end; group += FAN_OUT) {
        const zp_cell_bounds *parts = &index->boxes[group], *largest = parts;
        const size_t count = ZP_MIN(end - group, (size_t)FAN_OUT);
        for (size_t i = 1; i < count; i++)
            if (size_of(&parts[i].box) > size_of(&largest->box))
                largest = &parts[i];
        zp_cell_bounds all = *largest;
        for (size_t i = 0; i < count; i++)
            if (&parts[i] != largest)
                include_bounds(&all, &parts[i]);
        index->boxes[next++] = all;
    }
    index->starts[++index->levels] = next;
}

bool zp_cell_index_build(zp_cell_index *index, const zp_map *map, zp_error *error)
{
    const size_t count = map->cells.count;
    zp_keyed *order = zp_alloc(2 * count, sizeof *order, error);
    index->cells = zp_alloc(count, sizeof *index->cells, error);
    index->boxes = zp_alloc(count + count / 2 + ZP_CELL_INDEX_LEVELS, sizeof *index->boxes, error);
    const bool ok = order && index->cells && index->boxes;
    if (ok) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = (zp_keyed){curve_position(zp_cell_middle(map, &map->cells.items[i])), i};
        zp_sort_keyed(order, order + count, count);
        for (size_t i = 0; i < count; i++) {
            const zp_cell *cell = &map->cells.items[index->cells[i] = order[i].item];
            index->boxes[i] = bounds_of_cell(zp_cell_corners(map, cell), cell->outline.count);
        }
        index->starts[index->levels = 1] = count;
        while (index->starts[index->levels] - index->starts[index->levels - 1] > 1)
            add_level(index);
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
    zp_index_array *found;
} search;

static bool is_near(const search *query, const zp_cell_bounds *bounds)
{
    const zp_extent *box = &bounds->box;
    const double from = zp_dot_2d(bounds->across, query->from),
                 to = zp_dot_2d(bounds->across, query->to);
    const double reach =
        2 * query->reach + ZP_ON_LINE; /* the corners of a grown cell reach farther */
    if (!zp_extents_meet(&query->extent, box) || ZP_MIN(from, to) > bounds->strip.end + reach ||
        ZP_MAX(from, to) < bounds->strip.start - reach)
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
    for (size_t i = first; i < ZP_MIN(first + FAN_OUT, count); i++)
        if (is_near(query, &index->boxes[start + i]) &&
            !(level > 0 ? collect(query, level - 1, i * FAN_OUT, error)
                        : ZP_PUSH(*query->found, index->cells[i], error)))
            return false;
    return true;
}

bool zp_cells_near(const zp_cell_index *index, zp_vec2 from, zp_vec2 to, double reach,
                   zp_index_array *found, zp_error *error)
{
    search query = {index, from, to, .extent = {from, from}, .reach = reach, .found = found};
    zp_extent_include(&query.extent, to);
    query.extent = zp_extent_grown(query.extent, reach);
    if (zp_distance_2d(from, to) > ZP_ON_LINE)
        query.line = zp_line_through(from, to, 0);
    found->count = 0;
    return collect(&query, index->levels - 1, 0, error);
}
