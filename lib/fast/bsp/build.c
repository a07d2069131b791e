/* The build of algorithms/bsp.c, on all threads, with memory from pools. */
#include "fast/bsp/build.h"

#include "core/base/parallel.h"
#include "fast/bsp/flatten.h"
#include "fast/bsp/split.h"

enum { FEWEST_FRAGMENTS_FOR_A_TASK = 256 };

/* A convex region of space that is still to be divided. */
typedef struct cell {
    zp_fragment_list fragments;
    zp_build_node **node; /* where its node goes */
    uint32_t depth;
    float share; /* of the whole build, for reporting progress */
} cell;

static size_t list_bytes(size_t capacity)
{
    return ZP_MAX(capacity, 1) * sizeof(zp_fragment *);
}

static bool begin_list(zp_bsp_worker *worker, size_t capacity, zp_fragment_list *list)
{
    *list = (zp_fragment_list){zp_pool_take(&worker->scratch, list_bytes(capacity), &worker->error),
                               .capacity = capacity};
    return list->items;
}

/* `front` may share its memory with `all`, since no fragment adds more than one to a side. */
static bool partition(zp_bsp_worker *worker, const zp_fragment_list *all,
                      const zp_splitter *splitter, zp_build_node *node, zp_fragment_list *front,
                      zp_fragment_list *back)
{
    for (size_t i = 0; i < all->count; i++) {
        zp_fragment *fragment = all->items[i], *front_part = fragment, *back_part = fragment;
        const zp_side side = zp_fast_classify(fragment, splitter);
        if (side == ZP_COPLANAR && !zp_build_node_store(worker, node, fragment))
            return false;
        if (side == ZP_SPANNING &&
            !zp_fast_split(worker, fragment, splitter, &front_part, &back_part))
            return false;
        if (side & ZP_FRONT)
            zp_fragment_list_append(front, front_part);
        if (side & ZP_BACK)
            zp_fragment_list_append(back, back_part);
    }
    return true;
}

/* Hands the cell's share of the progress down to its sides, but for what its own node finished. */
static bool share_progress(zp_bsp_worker *worker, const cell *whole, cell *front, cell *back)
{
    const float each = whole->share / (float)(front->fragments.count + back->fragments.count + 1);
    front->share = each * (float)front->fragments.count;
    back->share = each * (float)back->fragments.count;
    return zp_bsp_worker_advance(worker, whole->fragments.count, each);
}

/* Makes the node of `whole`. Not inlined, so that the recursion needs little stack. */
__attribute__((noinline)) static bool divide(zp_bsp_worker *worker, const cell *whole, cell *front,
                                             cell *back)
{
    const zp_fragment_list *all = &whole->fragments;
    if (!zp_bsp_check_depth(whole->depth + 1, &worker->error))
        return false;
    const zp_splitter splitter = worker->job->rule.choose(all, worker->job->rule.context);
    zp_build_node *node = *whole->node = zp_build_node_create(worker, &splitter.plane);
    if (!node)
        return false;
    *front =
        (cell){{all->items, .capacity = all->capacity}, &node->front, .depth = whole->depth + 1};
    *back = (cell){.node = &node->back, .depth = whole->depth + 1};
    return begin_list(worker, all->count, &back->fragments) &&
           partition(worker, all, &splitter, node, &front->fragments, &back->fragments) &&
           share_progress(worker, whole, front, back);
}

/* The two sides of a node have nothing in common, so threads can build them side by side. */
static void build_subtree(const zp_task_thread *self, const void *arguments)
{
    const zp_bsp_job *job = self->context;
    zp_bsp_worker *worker = &job->workers[self->thread];
    const cell *whole = arguments;
    if (whole->fragments.count == 0 || zp_bsp_job_failed(worker->job)) {
        zp_pool_return(&worker->scratch, whole->fragments.items,
                       list_bytes(whole->fragments.capacity));
        return;
    }
    cell front, back;
    if (!divide(worker, whole, &front, &back)) {
        zp_bsp_worker_fail(worker);
        return;
    }
    if (ZP_MIN(front.fragments.count, back.fragments.count) >= FEWEST_FRAGMENTS_FOR_A_TASK)
        zp_spawn_task(self, build_subtree, &front, sizeof front);
    else
        build_subtree(self, &front);
    build_subtree(self, &back);
}

typedef struct listing {
    zp_bsp_job *job;
    zp_fragment **fragments;
} listing;

static bool make_whole_polygons(void *context, zp_share *share)
{
    const listing *list = context;
    zp_bsp_worker *worker = &list->job->workers[share->thread];
    for (size_t polygon; zp_next_item(share, &polygon);) {
        list->fragments[polygon] = zp_bsp_whole_polygon(&list->job->source, (uint32_t)polygon,
                                                        &worker->scratch, share->error);
        if (!list->fragments[polygon])
            return false;
    }
    return true;
}

static bool list_polygons(zp_bsp_job *job, zp_fragment_list *list)
{
    const size_t count = job->source.scene->polygons.count;
    if (!begin_list(job->workers, count, list)) {
        zp_bsp_worker_fail(job->workers);
        return false;
    }
    if (!zp_parallel_for(job->worker_count, count, ZP_ITEMS_A_CHUNK, make_whole_polygons,
                         &(listing){job, list->items}, &job->error))
        return false;
    for (size_t i = 0; i < count; i++)
        zp_fragment_list_append(list, list->items[i]);
    return true;
}

static bool build_nodes(zp_bsp_job *job, zp_build_node **root)
{
    cell space = {.node = root, .share = 1};
    if (!list_polygons(job, &space.fragments))
        return false;
    zp_run_tasks(job->worker_count, job, build_subtree, &space, sizeof space);
    for (zp_bsp_worker *worker = job->workers; worker < job->workers + job->worker_count;
         worker++) {
        if (!zp_bsp_job_failed(job) && !zp_bsp_worker_check_in(worker))
            zp_bsp_worker_fail(worker);
        zp_pool_free(&worker->scratch);
    }
    return !zp_bsp_job_failed(job);
}

zp_bsp *zp_bsp_build_in_parallel(const zp_scene *scene, const zp_renderer_desc *desc,
                                 zp_splitter_rule rule, zp_error *error)
{
    zp_bsp_job job;
    zp_build_node *root = NULL;
    const bool begun = zp_bsp_job_begin(&job, scene, desc);
    job.rule = rule;
    zp_bsp *tree = begun && build_nodes(&job, &root) ? zp_bsp_flatten(&job, root) : NULL;
    if (!tree && error)
        *error = job.error;
    zp_bsp_job_end(&job);
    return tree;
}
