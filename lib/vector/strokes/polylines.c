/* End 2 * i is where segment i starts, and 2 * i + 1 where it ends. Each end gets a partner, if
 * there is one at its point, and a run goes from partner to partner. The straightest pairs
 * are made first, so a line that passes through a junction stays one run, and keeps its pattern of
 * dashes. */
#include "vector/strokes/polylines.h"

#include "vector/drawing/drawing.h"
#include "vector/strokes/capsule_tree.h"

enum { MAX_COMPARED = 12 }; /* ends at one point */

typedef struct joiner {
    zp_path_builder *builder;
    size_t end_count;
    uint32_t *partners;
    bool *used; /* each segment */
} joiner;

static zp_point point_of(const joiner *work, uint32_t end)
{
    const zp_segment *segment = &work->builder->segments.items[end / 2];
    return end % 2 ? segment->to : segment->from;
}

static zp_vec2 position_of(const joiner *work, uint32_t end)
{
    return zp_point_position(point_of(work, end));
}

static void pair(joiner *work, uint32_t end, uint32_t other)
{
    work->partners[end] = other;
    work->partners[other] = end;
}

static void pair_straightest(joiner *work, const zp_keyed *ends, size_t count)
{
    zp_vec2 ways[MAX_COMPARED];
    for (size_t i = 0; i < count; i++)
        ways[i] = zp_direction_2d(
            zp_sub_2d(position_of(work, ends[i].item ^ 1), position_of(work, ends[i].item)));
    for (size_t pairs = 0; pairs < count / 2; pairs++) {
        uint32_t best[2] = {0, 0};
        double least = INFINITY;
        for (size_t i = 0; i < count; i++)
            for (size_t k = 0; k < i && work->partners[ends[i].item] == ZP_NONE; k++)
                if (work->partners[ends[k].item] == ZP_NONE &&
                    zp_dot_2d(ways[i], ways[k]) < least) {
                    least = zp_dot_2d(ways[i], ways[k]);
                    best[0] = ends[i].item;
                    best[1] = ends[k].item;
                }
        pair(work, best[0], best[1]);
    }
}

static bool pair_at_points(joiner *work, zp_error *error)
{
    const size_t count = work->end_count;
    zp_keyed *order = zp_alloc(2 * count, sizeof *order, error);
    if (!order)
        return false;
    for (uint32_t end = 0; end < count; end++) {
        work->partners[end] = ZP_NONE;
        order[end] = (zp_keyed){(uint32_t)point_of(work, end).x, end};
    }
    zp_sort_keyed(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = (uint32_t)point_of(work, order[i].item).y;
    zp_sort_keyed(order, order + count, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < ZP_MIN(count, first + MAX_COMPARED) &&
               zp_same_point(point_of(work, order[first].item), point_of(work, order[end].item)))
            end++;
        pair_straightest(work, &order[first], end - first);
    }
    free(order);
    return true;
}

/* Moves each loose end to the nearest other loose end or, with `to_any`, to any end. Only a long
 * segment may do that, since a short one would find its own run. */
static bool move_loose_ends(joiner *work, double widest, bool to_any, zp_error *error)
{
    zp_index_array ends = {0};
    zp_capsule_array points = {0};
    zp_capsule_tree tree = {0};
    bool ok = true;
    for (uint32_t end = 0; ok && end < work->end_count; end++)
        if (work->partners[end] == ZP_NONE || (to_any && end < work->partners[end]))
            ok = ZP_PUSH(ends, end, error) &&
                 ZP_PUSH(points, zp_capsule_at(position_of(work, end)), error);
    ok = ok && zp_capsule_tree_build(&tree, points.items, points.count, true, error);
    for (uint32_t i = 0; ok && i < ends.count; i++) {
        const uint32_t end = ends.items[i];
        if (work->partners[end] != ZP_NONE ||
            (to_any &&
             zp_distance_2d(position_of(work, end), position_of(work, end ^ 1)) < 2 * widest))
            continue;
        zp_capsule_tree_enable(&tree, i, false);
        const uint32_t nearest = zp_nearest_capsule(&tree, points.items[i].from, widest);
        if (nearest == ZP_NONE || ends.items[nearest] == (end ^ 1))
            continue;
        zp_segment *segment = &work->builder->segments.items[end / 2];
        *(end % 2 ? &segment->to : &segment->from) = point_of(work, ends.items[nearest]);
        if (!to_any) {
            zp_capsule_tree_enable(&tree, nearest, false);
            pair(work, end, ends.items[nearest]);
        }
    }
    zp_capsule_tree_free(&tree);
    free(points.items);
    free(ends.items);
    return ok;
}

/* Rounding, and the merging of coincident lines, leave small gaps. */
static bool close_gaps(joiner *work, double widest, zp_error *error)
{
    return widest == 0 ||
           (move_loose_ends(work, widest, false, error) &&
            move_loose_ends(work, widest / 4, true, error) && pair_at_points(work, error));
}

/* Fills the builder's chain, and returns its length in pixels. */
static double follow(joiner *work, uint32_t start)
{
    zp_point *chain = work->builder->chain.items;
    size_t count = 0;
    double length = 0;
    chain[count++] = point_of(work, start);
    for (uint32_t end = start;
         end != ZP_NONE && !work->used[end / 2] && count < ZP_MAX_EDGES_A_PATH;
         end = work->partners[end ^ 1]) {
        work->used[end / 2] = true;
        chain[count++] = point_of(work, end ^ 1);
        length += zp_distance_2d(position_of(work, end), position_of(work, end ^ 1));
    }
    work->builder->chain.count = count;
    return length;
}

static bool has_length(const zp_path_store *store, const zp_subpath *run)
{
    const zp_point *points = &store->points.items[run->first];
    return run->count > 2 || !zp_same_point(points[0], points[run->count - 1]);
}

static bool keep_run(joiner *work, uint32_t start, double shortest, zp_path_store *store,
                     zp_error *error)
{
    if (follow(work, start) < shortest)
        return true;
    if (!zp_keep_chain(work->builder, false, store, error))
        return false;
    const zp_subpath *run = &store->runs.items[store->runs.count - 1];
    if (!has_length(store, run)) {
        store->points.count = run->first;
        store->runs.count--;
    }
    return true;
}

bool zp_join_segments(zp_path_builder *builder, zp_joining joining, zp_path_store *store,
                      zp_path *path, zp_error *error)
{
    path->first_run = (uint32_t)store->runs.count;
    const size_t count = builder->segments.count;
    joiner work = {builder, 2 * count, zp_alloc(2 * count, sizeof *work.partners, error),
                   zp_alloc_zeroed(count, sizeof *work.used, error)};
    bool ok = work.partners && work.used && ZP_RESERVE(builder->chain, 2 * count + 2, error) &&
              pair_at_points(&work, error) && close_gaps(&work, joining.widest_gap, error);
    /* What is left after the runs with loose ends are loops. */
    for (int loops = 0; loops < 2; loops++)
        for (uint32_t end = 0; ok && end < work.end_count; end++)
            if (!work.used[end / 2] && (loops || work.partners[end] == ZP_NONE))
                ok = keep_run(&work, end, joining.shortest, store, error);
    path->run_count = (uint32_t)store->runs.count - path->first_run;
    builder->segments.count = 0;
    free(work.partners);
    free(work.used);
    return ok;
}
