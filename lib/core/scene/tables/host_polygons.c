/* Finds the polygons that each mark lies on, through a tree of their boxes. */
#include <string.h>

#include "core/base/parallel.h"
#include "core/scene/moves.h"
#include "core/scene/tables/box_tree.h"
#include "core/scene/tables/cache.h"
#include "core/scene/tables/lies_on.h"

enum { MARKS_A_BATCH = 1024 };

typedef ZP_ARRAY(zp_contact) contact_array;

typedef struct search {
    const zp_scene *scene;
    zp_search_grid grid;
    zp_box_tree tree;
    zp_rough_polygon *polygons;     /* by the tree's ids */
    const zp_host_polygons *before; /* still right for the marks that are not stale */
    const bool *stale;              /* NULL: all are */
} search;

/* A mark, in the scene's coordinates and in the tree's. */
typedef struct mark_query {
    zp_rough_segment segment;
    zp_grid_box box;
    zp_vec3 middle, half;
    double radius;
    bool on_grid; /* or else the grid has moved some of it to its border */
} mark_query;

static zp_box reach_of_mark(const zp_scene *scene, const zp_mark *mark)
{
    return zp_box_padded(zp_mark_bounds(scene, mark), zp_rough_segment_of(scene, mark).error);
}

static zp_box reach_of_polygons(zp_box bounds)
{
    return zp_box_is_empty(&bounds) ? bounds : zp_box_padded(bounds, zp_contact_reach(&bounds));
}

static bool is_on_grid(const zp_search_grid *grid, zp_vec3 point, zp_grid_point snapped)
{
    const zp_vec3 kept = {snapped.at[0], snapped.at[1], snapped.at[2]};
    return zp_largest_magnitude(zp_sub(zp_search_grid_map(grid, point), kept)) < 1;
}

static mark_query query_of(const search *job, const zp_mark *mark)
{
    const zp_search_grid *grid = &job->grid;
    const zp_vec3 from = job->scene->positions.items[mark->from];
    const zp_vec3 to = job->scene->positions.items[mark->to];
    mark_query own = {.segment = zp_rough_segment_of(job->scene, mark),
                      .middle = zp_search_grid_map(grid, zp_lerp(from, to, 0.5)),
                      .half = zp_scale(zp_sub(to, from), grid->scale / 2)};
    own.radius = own.segment.error * grid->scale;
    const zp_box box = zp_box_padded(zp_mark_bounds(job->scene, mark), own.segment.error);
    own.box = (zp_grid_box){zp_grid_point_at(grid, box.min), zp_grid_point_at(grid, box.max)};
    own.on_grid = is_on_grid(grid, box.min, own.box.low) && is_on_grid(grid, box.max, own.box.high);
    return own;
}

/* The box of a long slanting segment meets far more than the segment does, so the axes at right
 * angles to it are tried too. */
static inline bool passes_through(const mark_query *mark, const zp_grid_box *box)
{
    if (!zp_grid_boxes_meet(&mark->box, box))
        return false;
    if (!mark->on_grid)
        return true;
    const zp_vec3 low = {box->low.at[0], box->low.at[1], box->low.at[2]};
    const zp_vec3 high = {box->high.at[0] + 1, box->high.at[1] + 1, box->high.at[2] + 1};
    const zp_vec3 reach =
        zp_add_scaled((zp_vec3){mark->radius, mark->radius, mark->radius}, zp_sub(high, low), 0.5);
    const zp_vec3 gap = zp_cross(zp_sub(mark->middle, zp_lerp(low, high, 0.5)), mark->half);
    const zp_vec3 run = {fabs(mark->half.x), fabs(mark->half.y), fabs(mark->half.z)};
    return fabs(gap.x) <= reach.y * run.z + reach.z * run.y &&
           fabs(gap.y) <= reach.z * run.x + reach.x * run.z &&
           fabs(gap.z) <= reach.x * run.y + reach.y * run.x;
}

static bool gather(const search *job, const zp_box_node *node, const mark_query *mark,
                   contact_array *found)
{
    const zp_box_tree *tree = &job->tree;
    if (node->children) {
        const zp_box_node *children = &tree->nodes[node->children];
        for (int i = 0; i < 2; i++)
            if (passes_through(mark, &children[i].box) && !gather(job, &children[i], mark, found))
                return false;
        return true;
    }
    zp_contact contact;
    for (uint32_t item = node->first; item < node->first + node->count; item++)
        if (passes_through(mark, &tree->boxes[item]) &&
            zp_lies_on(job->scene, mark->segment, job->polygons[tree->ids[item]], &contact) &&
            !ZP_PUSH(*found, contact, NULL))
            return false;
    return true;
}

static int by_polygon(const void *a, const void *b)
{
    const zp_contact *left = a, *right = b;
    return ZP_COMPARE(left->polygon, right->polygon);
}

static bool add_hosts_of(const search *job, size_t mark, contact_array *found)
{
    if (job->stale && !job->stale[mark]) {
        for (uint32_t i = job->before->starts[mark]; i < job->before->starts[mark + 1]; i++)
            if (!ZP_PUSH(*found, job->before->contacts[i], NULL))
                return false;
        return true;
    }
    if (job->tree.count == 0)
        return true;
    const size_t first = found->count;
    const mark_query own = query_of(job, &job->scene->marks.items[mark]);
    if (!gather(job, job->tree.nodes, &own, found))
        return false;
    if (found->count > first + 1)
        qsort(&found->items[first], found->count - first, sizeof *found->items, by_polygon);
    return true;
}

/* The box round all stale marks. */
static zp_box stale_zone(const search *job)
{
    zp_box zone = zp_box_empty();
    for (size_t i = 0; i < job->scene->marks.count; i++) {
        if (job->stale && !job->stale[i])
            continue;
        const zp_box box = reach_of_mark(job->scene, &job->scene->marks.items[i]);
        zp_box_include_box(&zone, &box);
    }
    return zone;
}

typedef struct boxing {
    const search *job;
    const uint32_t *polygons;
} boxing;

static bool box_polygons(void *context, zp_share *share)
{
    const boxing *list = context;
    const search *job = list->job;
    for (size_t i; zp_next_item(share, &i);) {
        const zp_box box = reach_of_polygons(zp_polygon_bounds(job->scene, list->polygons[i]));
        job->polygons[i] = zp_rough_polygon_of(job->scene, list->polygons[i]);
        job->tree.ids[i] = (uint32_t)i;
        job->tree.boxes[i] = (zp_grid_box){zp_grid_point_at(&job->grid, box.min),
                                           zp_grid_point_at(&job->grid, box.max)};
    }
    return true;
}

static bool plant_tree(search *job, int threads, zp_error *error)
{
    const zp_scene *scene = job->scene;
    const zp_box zone = stale_zone(job);
    job->grid = zp_search_grid_of(scene);
    zp_index_array near = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->objects.count; i++) {
        const zp_box *bounds = &scene->objects.items[i].bounds;
        if (zp_box_is_empty(bounds))
            continue;
        const zp_box within = zp_box_padded(zone, zp_contact_reach(bounds));
        ok = zp_list_polygons_in(scene, i, &within, &near, error);
    }
    job->polygons = ok ? zp_alloc(near.count, sizeof *job->polygons, error) : NULL;
    ok = job->polygons && zp_box_tree_reserve(&job->tree, near.count, error);
    if (ok && near.count > 0) {
        zp_parallel_for(threads, near.count, ZP_ITEMS_A_CHUNK, box_polygons,
                        &(boxing){job, near.items}, NULL);
        zp_box_tree_build(&job->tree, threads);
    }
    free(near.items);
    return ok;
}

typedef struct batching {
    const search *job;
    contact_array *batches;
    uint32_t *ends;
} batching;

/* Each mark's end is counted from the start of its batch, until the batches are joined. */
static bool search_share(void *context, zp_share *share)
{
    const batching *work = context;
    for (size_t mark; zp_next_item(share, &mark);) {
        contact_array *found = &work->batches[mark / MARKS_A_BATCH];
        if (!add_hosts_of(work->job, mark, found))
            return ZP_OUT_OF_MEMORY(share->error);
        work->ends[mark] = (uint32_t)found->count;
    }
    return true;
}

static bool join_batches(zp_host_polygons *hosts, size_t mark_count, const contact_array *batches,
                         zp_error *error)
{
    size_t total = 0;
    for (size_t mark = 0; mark < mark_count; mark += MARKS_A_BATCH)
        total += batches[mark / MARKS_A_BATCH].count;
    if (total > UINT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "lines and points lie on faces in over %u places",
                       UINT32_MAX);
    hosts->contacts = zp_alloc(total, sizeof *hosts->contacts, error);
    if (!hosts->contacts)
        return false;
    hosts->cost.bytes = (mark_count + 1) * sizeof(uint32_t) + total * sizeof(zp_contact);
    for (size_t first = 0; first < mark_count; first += MARKS_A_BATCH) {
        const contact_array *batch = &batches[first / MARKS_A_BATCH];
        const uint32_t start = hosts->starts[first];
        if (batch->count > 0)
            memcpy(&hosts->contacts[start], batch->items, batch->count * sizeof *batch->items);
        for (size_t mark = first; mark < ZP_MIN(first + MARKS_A_BATCH, mark_count); mark++)
            hosts->starts[mark + 1] += start;
    }
    return true;
}

static void free_lists(const zp_host_polygons *hosts)
{
    free(hosts->starts);
    free(hosts->contacts);
}

/* `hosts` begins as zeros. Free its lists in any case. */
static bool find_hosts(search *job, zp_host_polygons *hosts, int threads, zp_error *error)
{
    const size_t mark_count = job->scene->marks.count;
    const size_t batch_count = (mark_count + MARKS_A_BATCH - 1) / MARKS_A_BATCH;
    contact_array *batches = zp_alloc_zeroed(batch_count, sizeof *batches, error);
    hosts->starts = zp_alloc_zeroed(mark_count + 1, sizeof *hosts->starts, error);
    const bool ok = batches && hosts->starts && plant_tree(job, threads, error) &&
                    zp_parallel_for(threads, mark_count, MARKS_A_BATCH, search_share,
                                    &(batching){job, batches, hosts->starts + 1}, error) &&
                    join_batches(hosts, mark_count, batches, error);
    for (size_t batch = 0; batches && batch < batch_count; batch++)
        free(batches[batch].items);
    free(batches);
    free(job->polygons);
    zp_box_tree_free(&job->tree);
    return ok;
}

static void destroy(void *table)
{
    free_lists(table);
    free(table);
}

static void *build(const zp_scene *scene, int threads, zp_error *error)
{
    zp_host_polygons *table = zp_alloc_zeroed(1, sizeof *table, error);
    if (!table)
        return NULL;
    search job = {.scene = scene};
    if (find_hosts(&job, table, threads, error))
        return table;
    destroy(table);
    return NULL;
}

/* Did the mark lie on what has moved, or might it now? A moved mark is within its own object. */
static bool is_stale(const search *job, size_t mark, const zp_index_array *moved, uint64_t since)
{
    const zp_scene *scene = job->scene;
    for (uint32_t i = job->before->starts[mark]; i < job->before->starts[mark + 1]; i++)
        if (zp_moved_since(scene, zp_scene_object_of(scene, job->before->contacts[i].polygon),
                           since))
            return true;
    const zp_box own = reach_of_mark(scene, &scene->marks.items[mark]);
    for (size_t i = 0; i < moved->count; i++) {
        const zp_box reach = reach_of_polygons(scene->objects.items[moved->items[i]].bounds);
        if (zp_boxes_meet(&own, &reach))
            return true;
    }
    return false;
}

static bool follow(void *erased, const zp_scene *scene, uint64_t since, int threads)
{
    enum { MAX_MOVED = 64 }; /* each is checked against every mark */
    zp_host_polygons *table = erased;
    zp_index_array moved = {0};
    bool *stale = zp_alloc(scene->marks.count, sizeof *stale, NULL);
    search job = {.scene = scene, .before = table, .stale = stale};

    bool ok = stale && zp_list_few_moved(scene, since, &moved) && moved.count <= MAX_MOVED;
    for (size_t mark = 0; ok && mark < scene->marks.count; mark++)
        stale[mark] = is_stale(&job, mark, &moved, since);
    zp_host_polygons after = {0};
    ok = ok && find_hosts(&job, &after, threads, NULL);
    free_lists(table);
    *table = after;
    free(moved.items);
    free(stale);
    return ok;
}

const zp_host_polygons *zp_scene_host_polygons(const zp_scene *scene, int threads, zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_HOST_POLYGONS, build, follow, destroy};
    return zp_scene_table(scene, &kind, threads, error);
}
