#include "core/bsp_tree/t_junctions.h"

#include <string.h>

/* A cut point, filed under the lower-numbered end of its edge. */
typedef struct stop {
    uint32_t far_end, vertex;
    double along; /* grows towards the far end */
} stop;

typedef struct vertex_entry {
    uint32_t first_stop; /* its stops run up to the next vertex's first */
    uint32_t stop;       /* for a cut point: the first stop at its place */
    uint32_t number;     /* in the tree, plus one; 0: none yet */
} vertex_entry;

struct zp_bsp_mender {
    const zp_bsp_job *job;
    zp_bsp *tree;
    size_t original_count, vertex_count, batch_count;
    const zp_bsp_batch **batches;
    vertex_entry *vertices;
    stop *stops;
};

zp_vec3 zp_bsp_mender_position(const zp_bsp_mender *mender, uint32_t vertex)
{
    if (vertex < mender->original_count)
        return mender->job->scene->positions.items[vertex];
    const size_t index = vertex - mender->original_count;
    return mender->batches[index / ZP_BSP_BATCH_SIZE]->points[index % ZP_BSP_BATCH_SIZE].position;
}

static void gather_batches(zp_bsp_mender *mender)
{
    const zp_bsp_job *job = mender->job;
    for (int i = 0; i < job->worker_count; i++)
        for (const zp_bsp_batch *batch = job->workers[i].batch; batch; batch = batch->previous)
            mender->batches[(batch->first_vertex - mender->original_count) / ZP_BSP_BATCH_SIZE] =
                batch;
}

static uint32_t near_end_of(zp_bsp_edge edge)
{
    return ZP_MIN(edge.from, edge.to);
}

static uint32_t far_end_of(zp_bsp_edge edge)
{
    return ZP_MAX(edge.from, edge.to);
}

/* One coordinate, where the edge is longest, so that the order is the same from either end. */
static double place_along(const zp_bsp_mender *mender, const zp_bsp_point *point)
{
    const zp_vec3 run = zp_sub(zp_bsp_mender_position(mender, far_end_of(point->edge)),
                               zp_bsp_mender_position(mender, near_end_of(point->edge)));
    const double x = fabs(run.x), y = fabs(run.y), z = fabs(run.z);
    const int axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    return zp_component(point->position, axis) * copysign(1, zp_component(run, axis));
}

/* A counting sort. */
static void file_stops(zp_bsp_mender *mender)
{
    vertex_entry *vertices = mender->vertices;
    for (size_t b = 0; b < mender->batch_count; b++)
        for (size_t i = 0; i < mender->batches[b]->count; i++)
            vertices[near_end_of(mender->batches[b]->points[i].edge)].first_stop++;
    for (size_t v = 1; v <= mender->vertex_count; v++)
        vertices[v].first_stop += vertices[v - 1].first_stop;

    for (size_t b = 0; b < mender->batch_count; b++) {
        const zp_bsp_batch *batch = mender->batches[b];
        for (uint32_t i = 0; i < batch->count; i++) {
            const zp_bsp_point *point = &batch->points[i];
            mender->stops[--vertices[near_end_of(point->edge)].first_stop] = (stop){
                far_end_of(point->edge), batch->first_vertex + i, place_along(mender, point)};
        }
    }
}

static int compare_stops(const void *first, const void *second)
{
    const stop *a = first, *b = second;
    if (a->far_end != b->far_end)
        return a->far_end < b->far_end ? -1 : 1;
    return ZP_COMPARE(a->along, b->along);
}

static void sort_stops(stop *stops, size_t count)
{
    enum { FEW_STOPS = 24 };
    if (count > FEW_STOPS) {
        qsort(stops, count, sizeof *stops, compare_stops);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const stop moved = stops[i];
        size_t at = i;
        for (; at > 0 && compare_stops(&stops[at - 1], &moved) > 0; at--)
            stops[at] = stops[at - 1];
        stops[at] = moved;
    }
}

static bool comes_before(zp_vec3 a, zp_vec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* Neighbours that are cut by one plane each make the point. The first stop at a place stands for
 * all, and takes a vertex that is chosen by position, since numbers depend on timing. */
static void merge_stops(zp_bsp_mender *mender, uint32_t first, uint32_t end)
{
    stop *stops = mender->stops;
    for (uint32_t at = first, kept = first; at < end; at++) {
        const uint32_t vertex = stops[at].vertex;
        if (compare_stops(&stops[kept], &stops[at]) != 0)
            kept = at;
        mender->vertices[vertex].stop = kept;
        if (at == kept)
            continue;
        if (comes_before(zp_bsp_mender_position(mender, vertex),
                         zp_bsp_mender_position(mender, stops[kept].vertex)))
            stops[kept].vertex = vertex;
        stops[at].vertex = ZP_NONE;
    }
}

static void order_stops(zp_bsp_mender *mender)
{
#pragma omp parallel for schedule(dynamic, 8192) num_threads(mender->job->worker_count)
    for (size_t v = 0; v < mender->vertex_count; v++) {
        const uint32_t first = mender->vertices[v].first_stop;
        const uint32_t end = mender->vertices[v + 1].first_stop;
        sort_stops(&mender->stops[first], end - first);
        merge_stops(mender, first, end);
    }
}

zp_bsp_mender *zp_bsp_mender_create(const zp_bsp_job *job, zp_bsp *tree, zp_error *error)
{
    zp_bsp_mender *mender = zp_alloc(1, sizeof *mender, error);
    if (!mender)
        return NULL;
    const size_t originals = job->scene->positions.count, total = job->vertex_count;
    const size_t batch_count = (total - originals) / ZP_BSP_BATCH_SIZE;
    *mender = (zp_bsp_mender){
        .job = job,
        .tree = tree,
        .original_count = originals,
        .vertex_count = total,
        .batch_count = batch_count,
        .batches = zp_alloc(batch_count, sizeof(const zp_bsp_batch *), error),
        .vertices = zp_alloc_zeroed(total + 1, sizeof *mender->vertices, error),
        .stops = zp_alloc(total - originals, sizeof *mender->stops, error),
    };
    if (!mender->batches || !mender->vertices || !mender->stops ||
        !ZP_RESERVE(tree->positions, total, error)) {
        zp_bsp_mender_destroy(mender);
        return NULL;
    }
    gather_batches(mender);
    file_stops(mender);
    order_stops(mender);
    return mender;
}

void zp_bsp_mender_destroy(zp_bsp_mender *mender)
{
    if (!mender)
        return;
    free(mender->batches);
    free(mender->vertices);
    free(mender->stops);
    free(mender);
}

uint32_t zp_bsp_mender_number(zp_bsp_mender *mender, uint32_t vertex)
{
    if (vertex >= mender->original_count)
        vertex = mender->stops[mender->vertices[vertex].stop].vertex;
    vertex_entry *entry = &mender->vertices[vertex];
    if (entry->number == 0) {
        zp_bsp *tree = mender->tree;
        tree->positions.items[tree->positions.count++] = zp_bsp_mender_position(mender, vertex);
        entry->number = (uint32_t)tree->positions.count;
    }
    return entry->number - 1;
}

/* The first stop from `low` up to `high` whose edge ends at or after `far_end`. */
static uint32_t search_stops(const stop *stops, uint32_t low, uint32_t high, uint32_t far_end)
{
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (stops[middle].far_end < far_end)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct stop_range {
    uint32_t first, end;
} stop_range;

/* Those strictly between two vertices on `edge`, of which `low` is nearer to its near end. */
static stop_range stops_between(const zp_bsp_mender *mender, zp_bsp_edge edge, uint32_t low,
                                uint32_t high)
{
    const uint32_t near_end = near_end_of(edge), far_end = far_end_of(edge);
    const vertex_entry *vertices = mender->vertices;
    const uint32_t first = vertices[near_end].first_stop, end = vertices[near_end + 1].first_stop;
    return (stop_range){
        low == near_end ? search_stops(mender->stops, first, end, far_end) : vertices[low].stop + 1,
        high == far_end ? search_stops(mender->stops, first, end, far_end + 1)
                        : vertices[high].stop,
    };
}

bool zp_bsp_mend_side(zp_bsp_mender *mender, const zp_bsp_joint *start, uint32_t end,
                      zp_index_array *corners, zp_error *error)
{
    const bool outwards = start->edge.from < start->edge.to;
    const stop_range range = outwards ? stops_between(mender, start->edge, start->vertex, end)
                                      : stops_between(mender, start->edge, end, start->vertex);
    const uint32_t count = range.end > range.first ? range.end - range.first : 0;
    if (!ZP_RESERVE(*corners, corners->count + count + 1, error))
        return false;

    corners->items[corners->count++] = zp_bsp_mender_number(mender, start->vertex);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t vertex =
            mender->stops[outwards ? range.first + i : range.end - 1 - i].vertex;
        if (vertex != ZP_NONE)
            corners->items[corners->count++] = zp_bsp_mender_number(mender, vertex);
    }
    return true;
}
