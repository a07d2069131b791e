/* Halves the screen until few pieces are left in each tile (Warnock, 1969). Tiles know nothing of
 * each other, so threads can share them, and one that is covered ignores the rest of its pieces. */
#include "vector/visible/map.h"

#include <string.h>

#include "core/base/parallel.h"
#include "vector/visible/beam_tree.h"

enum {
    STEPS = 64,     /* to a pixel: tiles and boxes lie on this grid */
    JOB_LEVELS = 5, /* of halving, before the threads take over */
};

static const uint32_t FIRST_CROSSING = 1u << 31; /* the names of lines where depths cross */

typedef struct box {
    int32_t low[2], high[2];
} box;

typedef struct tile {
    box area;
    uint32_t *pieces; /* its own; the nearest first */
    size_t count;
} tile;

typedef struct tiling {
    const zp_map_desc *desc;
    box *boxes; /* of the pieces */
} tiling;

static uint32_t grid_line(const zp_map_desc *desc, int axis, int32_t position)
{
    return (uint32_t)desc->list->points.count + 2 * (uint32_t)position + (uint32_t)axis;
}

/* In the middle of what is there, and at an odd step, where a scene's own lines seldom fall. */
static int32_t middle_of(const box *area, const box *used, int axis)
{
    return (ZP_MAX(area->low[axis], used->low[axis]) + ZP_MIN(area->high[axis], used->high[axis])) /
               2 |
           1;
}

/* False if no cut is worth making: too many pieces would be on both sides of it. */
static bool choose_cut(const tiling *work, const tile *whole, int *axis, int32_t *position)
{
    enum { SAMPLES = 128 };
    if (whole->count <= ZP_FEW_PIECES)
        return false;
    const size_t stride = whole->count / SAMPLES;
    box used = work->boxes[whole->pieces[0]];
    for (size_t i = 0; i < SAMPLES; i++)
        for (int k = 0; k < 2; k++) {
            used.low[k] = ZP_MIN(used.low[k], work->boxes[whole->pieces[i * stride]].low[k]);
            used.high[k] = ZP_MAX(used.high[k], work->boxes[whole->pieces[i * stride]].high[k]);
        }

    double best = 0;
    for (int k = 0; k < 2; k++) {
        const int32_t middle = middle_of(&whole->area, &used, k);
        int crossing = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            const box *piece = &work->boxes[whole->pieces[i * stride]];
            crossing += piece->low[k] < middle && piece->high[k] > middle;
        }
        const double room = ZP_MIN(middle - whole->area.low[k], whole->area.high[k] - middle);
        const double merit = crossing < SAMPLES * 2 / 5 ? room / (crossing + 8) : 0;
        if (merit > best) {
            best = merit;
            *axis = k;
            *position = middle;
        }
    }
    return best > 0;
}

/* Leaves the low half in `whole`. */
static bool halve(const tiling *work, tile *whole, int axis, int32_t position, tile *high,
                  zp_error *error)
{
    *high = (tile){whole->area, zp_alloc(whole->count, sizeof *high->pieces, error), 0};
    if (!high->pieces)
        return false;
    size_t low_count = 0, high_count = 0;
    for (size_t i = 0; i < whole->count; i++) {
        const uint32_t piece = whole->pieces[i];
        whole->pieces[low_count] = high->pieces[high_count] = piece;
        low_count += work->boxes[piece].low[axis] < position;
        high_count += work->boxes[piece].high[axis] > position;
    }
    whole->count = low_count;
    high->count = high_count;
    whole->area.high[axis] = high->area.low[axis] = position;
    return true;
}

static bool trace_tile(const tiling *work, tile *whole, zp_beams *beams, zp_map *map,
                       zp_error *error)
{
    int axis = 0;
    int32_t position = 0;
    while (!map->gave_up && choose_cut(work, whole, &axis, &position)) {
        tile high;
        const bool ok = halve(work, whole, axis, position, &high, error) &&
                        trace_tile(work, &high, beams, map, error);
        free(high.pieces);
        if (!ok)
            return false;
    }
    const int32_t *low = whole->area.low, *high = whole->area.high;
    const double left = (double)low[0] / STEPS, right = (double)high[0] / STEPS;
    const double top = (double)low[1] / STEPS, bottom = (double)high[1] / STEPS;
    const zp_corner corners[] = {{{left, top}, grid_line(work->desc, 1, low[1])},
                                 {{right, top}, grid_line(work->desc, 0, high[0])},
                                 {{right, bottom}, grid_line(work->desc, 1, high[1])},
                                 {{left, bottom}, grid_line(work->desc, 0, low[0])}};
    return map->gave_up || zp_beams_trace(beams, corners, whole->pieces, whole->count, map, error);
}

static box box_of(const zp_draw_list *list, const zp_piece *piece)
{
    const zp_extent extent = zp_extent_of(zp_piece_points(list, piece), piece->point_count);
    return (box){{(int32_t)(extent.low.x * STEPS) - 1, (int32_t)(extent.low.y * STEPS) - 1},
                 {(int32_t)(extent.high.x * STEPS) + 1, (int32_t)(extent.high.y * STEPS) + 1}};
}

static bool make_first_tile(tiling *work, tile *screen, zp_error *error)
{
    const zp_draw_list *list = work->desc->list;
    const size_t count = list->pieces.count;
    screen->area = (box){{0, 0}, {work->desc->width * STEPS, work->desc->height * STEPS}};
    screen->pieces = zp_alloc(count, sizeof *screen->pieces, error);
    work->boxes = zp_alloc(count, sizeof *work->boxes, error);
    if (!screen->pieces || !work->boxes)
        return false;
    for (size_t i = count; i-- > 0;) {
        const box own = work->boxes[i] = box_of(list, &list->pieces.items[i]);
        if (own.high[0] > 0 && own.high[1] > 0 && own.low[0] < screen->area.high[0] &&
            own.low[1] < screen->area.high[1])
            screen->pieces[screen->count++] = (uint32_t)i;
    }
    return true;
}

static bool make_jobs(const tiling *work, tile *jobs, size_t *count, zp_error *error)
{
    for (int level = 0; level < JOB_LEVELS; level++)
        for (size_t i = 0, end = *count; i < end; i++) {
            int axis = 0;
            int32_t position = 0;
            if (choose_cut(work, &jobs[i], &axis, &position) &&
                !halve(work, &jobs[i], axis, position, &jobs[(*count)++], error))
                return false;
        }
    return true;
}

static bool append(zp_map *map, const zp_map *part, zp_error *error)
{
    zp_convex all;
    map->steps += part->steps;
    if (!zp_convex_copy(&map->corners, part->corners.items, part->corners.count, &all, error) ||
        !ZP_RESERVE(map->cells, map->cells.count + part->cells.count, error) ||
        !ZP_RESERVE(map->layers, map->layers.count + part->layers.count, error))
        return false;
    for (size_t i = 0; i < part->cells.count; i++) {
        zp_cell cell = part->cells.items[i];
        cell.outline.first += all.first;
        cell.first_layer += (uint32_t)map->layers.count;
        map->cells.items[map->cells.count++] = cell;
    }
    for (size_t i = 0; i < part->layers.count; i++)
        map->layers.items[map->layers.count + i] = part->layers.items[i];
    map->layers.count += part->layers.count;
    return true;
}

typedef struct tracing {
    const tiling *work;
    tile *jobs;
    size_t count;
    zp_map *map;
    zp_map parts[1 << JOB_LEVELS];
    atomic_bool traced[1 << JOB_LEVELS], gave_up;
    atomic_bool appending; /* whoever set it may use `map` and `appended` */
    size_t appended;
} tracing;

/* In order, and as soon as may be, so that later parts reuse the memory of earlier ones. */
static bool append_traced(tracing *all, zp_error *error)
{
    if (atomic_exchange(&all->appending, true))
        return true;
    for (; all->appended < all->count && all->traced[all->appended]; all->appended++) {
        if (!append(all->map, &all->parts[all->appended], error))
            return false;
        zp_map_free(&all->parts[all->appended]);
    }
    all->appending = false;
    return true;
}

static bool trace_share(void *context, zp_share *share)
{
    tracing *all = context;
    for (size_t i; !all->gave_up && zp_next_item(share, &i);) {
        zp_beams beams = {.desc = all->work->desc,
                          .next_line = FIRST_CROSSING + (uint32_t)i,
                          .line_step = 1 << JOB_LEVELS};
        zp_map part = {0}; /* apart from the others, which share cache lines */
        const bool ok = trace_tile(all->work, &all->jobs[i], &beams, &part, share->error);
        part.steps = beams.steps;
        all->parts[i] = part;
        zp_beams_free(&beams);
        if (part.gave_up)
            all->gave_up = true;
        all->traced[i] = ok;
        if (!ok || !append_traced(all, share->error))
            return false;
    }
    return true;
}

static bool run_jobs(const tiling *work, tile *jobs, size_t count, zp_map *map, zp_error *error)
{
    tracing all = {.work = work, .jobs = jobs, .count = count, .map = map};
    const bool ok = zp_parallel_for(work->desc->threads, count, 1, trace_share, &all, error) &&
                    append_traced(&all, error);
    for (size_t i = 0; i < count; i++)
        zp_map_free(&all.parts[i]);
    if (all.gave_up) {
        zp_map_free(map);
        map->gave_up = true;
    }
    return ok;
}

bool zp_map_build(zp_map *map, const zp_map_desc *desc, zp_error *error)
{
    if (desc->list->points.count > FIRST_CROSSING / 2)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "too many corners for one vector figure");
    map->line_count = grid_line(desc, 0, ZP_MAX(desc->width, desc->height) * STEPS + 1);
    tiling work = {.desc = desc};
    tile jobs[1 << JOB_LEVELS] = {0};
    size_t count = 1;
    const bool ok = make_first_tile(&work, &jobs[0], error) &&
                    make_jobs(&work, jobs, &count, error) &&
                    run_jobs(&work, jobs, count, map, error);
    for (size_t i = 0; i < count; i++)
        free(jobs[i].pieces);
    free(work.boxes);
    return ok;
}

void zp_map_free(zp_map *map)
{
    free(map->cells.items);
    free(map->corners.items);
    free(map->layers.items);
    *map = (zp_map){0};
}
