/* The pen goes on to the nearest place where a run that is still to be drawn can be entered: either
 * end of an open one, or any corner of a loop. */
#include "vector/strokes/capsule_tree.h"
#include "vector/strokes/polylines.h"

typedef struct entrance {
    uint32_t run, corner;
} entrance;

typedef struct tour {
    zp_path_store *store;
    ZP_ARRAY(entrance) entrances; /* run by run */
    zp_capsule_array places;
    zp_capsule_tree tree;
    zp_path_store ordered;
} tour;

static bool list_entrances(tour *work, uint32_t index, zp_error *error)
{
    const zp_subpath *run = &work->store->runs.items[index];
    for (uint32_t corner = 0; corner < run->count; corner += run->closed ? 1 : run->count - 1) {
        const entrance own = {index, corner};
        if (!ZP_PUSH(work->entrances, own, error) ||
            !ZP_PUSH(work->places, zp_capsule_at(zp_subpath_point(work->store, run, corner)),
                     error))
            return false;
    }
    return true;
}

/* Returns where the pen is lifted. */
static zp_vec2 draw_run(tour *work, uint32_t chosen, uint32_t first_point)
{
    const entrance at = work->entrances.items[chosen];
    zp_subpath run = work->store->runs.items[at.run];
    const uint32_t first_entrance = chosen - (run.closed ? at.corner : at.corner > 0);
    for (uint32_t i = 0; i < (run.closed ? run.count : 2); i++)
        zp_capsule_tree_enable(&work->tree, first_entrance + i, false);

    const zp_point *given = &work->store->points.items[run.first];
    zp_point *drawn = &work->ordered.points.items[work->ordered.points.count];
    const bool backwards = !run.closed && at.corner > 0;
    for (uint32_t i = 0; i < run.count; i++)
        drawn[i] = given[backwards ? at.corner - i : (at.corner + i) % run.count];
    run.first = first_point + (uint32_t)work->ordered.points.count;
    work->ordered.points.count += run.count;
    work->ordered.runs.items[work->ordered.runs.count++] = run;
    return zp_point_position(drawn[run.closed ? 0 : run.count - 1]);
}

bool zp_order_for_pen(zp_path_store *store, size_t first_run, zp_vec2 *pen, zp_error *error)
{
    if (first_run == store->runs.count)
        return true;
    const uint32_t first_point = store->runs.items[first_run].first;
    const size_t runs = store->runs.count - first_run, points = store->points.count - first_point;
    tour work = {.store = store};
    bool ok = ZP_RESERVE(work.ordered.runs, runs, error) &&
              ZP_RESERVE(work.ordered.points, points, error);
    for (size_t i = first_run; ok && i < store->runs.count; i++)
        ok = list_entrances(&work, (uint32_t)i, error);
    ok = ok && zp_capsule_tree_build(&work.tree, work.places.items, work.places.count, true, error);
    for (size_t i = 0; ok && i < runs; i++)
        *pen = draw_run(&work, zp_nearest_capsule(&work.tree, zp_capsule_at(*pen).from, INFINITY),
                        first_point);
    if (ok) {
        memcpy(&store->runs.items[first_run], work.ordered.runs.items, runs * sizeof(zp_subpath));
        memcpy(&store->points.items[first_point], work.ordered.points.items,
               points * sizeof(zp_point));
    }
    zp_capsule_tree_free(&work.tree);
    free(work.entrances.items);
    free(work.places.items);
    free(work.ordered.runs.items);
    free(work.ordered.points.items);
    return ok;
}
