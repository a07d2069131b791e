/* Where the cells of a map touch. Neighbours have edges on the same line, running opposite ways.
 * Sorted along it, each edge can overlap only the last one that ran the other way. */
#include "vector/visible/map.h"

#include "core/base/sort.h"

typedef struct side {
    const zp_cell *cell;
    zp_vec2 ends[2];
    double positions[2]; /* along the line, rising */
    bool reversed;
} side;

typedef struct finder {
    const zp_map *map;
    uint32_t *cell_of; /* each corner */
    ZP_ARRAY(side) sides;
    zp_border_visitor *visit;
    void *user;
} finder;

static int by_start(const void *left, const void *right)
{
    const side *a = left, *b = right;
    if (a->positions[0] != b->positions[0])
        return a->positions[0] < b->positions[0] ? -1 : 1;
    return ZP_COMPARE(a->cell, b->cell);
}

static void list_sides(finder *work, const zp_keyed *corners, size_t count)
{
    double steepness = 0;
    for (size_t i = 0; i < count; i++) {
        const zp_cell *cell = &work->map->cells.items[work->cell_of[corners[i].item]];
        const uint32_t at = corners[i].item - cell->outline.first;
        const zp_vec2 from = zp_cell_corners(work->map, cell)[at].at;
        const zp_vec2 to = zp_cell_corners(work->map, cell)[(at + 1) % cell->outline.count].at;
        work->sides.items[i] = (side){.cell = cell, .ends = {from, to}};
        steepness += fabs(to.y - from.y) - fabs(to.x - from.x);
    }
    for (size_t i = 0; i < count; i++) {
        side *own = &work->sides.items[i];
        const zp_vec2 from = own->ends[0], to = own->ends[1];
        own->reversed = steepness > 0 ? to.y < from.y : to.x < from.x;
        own->ends[own->reversed] = from;
        own->ends[!own->reversed] = to;
        for (int end = 0; end < 2; end++)
            own->positions[end] = steepness > 0 ? own->ends[end].y : own->ends[end].x;
    }
    qsort(work->sides.items, count, sizeof *work->sides.items, by_start);
}

static bool visit_line(finder *work, const zp_keyed *corners, size_t count, zp_error *error)
{
    if (!ZP_RESERVE(work->sides, count, error))
        return false;
    list_sides(work, corners, count);
    const side *last[2] = {NULL, NULL};
    for (size_t i = 0; i < count; i++) {
        const side *own = &work->sides.items[i], *other = last[!own->reversed];
        last[own->reversed] = own;
        if (!other || other->positions[1] <= own->positions[0] + ZP_ON_LINE)
            continue;
        const side *shorter = other->positions[1] < own->positions[1] ? other : own;
        const zp_border border = {{own->cell, other->cell}, own->ends[0], shorter->ends[1]};
        if (!work->visit(work->user, &border, error))
            return false;
    }
    return true;
}

bool zp_visit_borders(const zp_map *map, zp_border_visitor *visit, void *user, zp_error *error)
{
    finder work = {.map = map,
                   .cell_of = zp_alloc(map->corners.count, sizeof *work.cell_of, error),
                   .visit = visit,
                   .user = user};
    zp_keyed *order = zp_alloc(2 * map->corners.count, sizeof *order, error);
    bool ok = order && work.cell_of;
    size_t count = 0;
    for (uint32_t i = 0; ok && i < map->cells.count; i++) {
        const zp_cell *cell = &map->cells.items[i];
        for (uint32_t k = 0; k < cell->outline.count && cell->layer_count > 0; k++) {
            const uint32_t corner = cell->outline.first + k;
            work.cell_of[corner] = i;
            order[count++] = (zp_keyed){map->corners.items[corner].line, corner};
        }
    }
    if (ok)
        zp_sort_keyed(order, order + count, count);
    for (size_t first = 0, end; ok && first < count; first = end) {
        end = zp_keyed_run_end(order, first, count);
        ok = visit_line(&work, &order[first], end - first, error);
    }
    free(order);
    free(work.cell_of);
    free(work.sides.items);
    return ok;
}
