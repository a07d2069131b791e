/* Building the tree (Fuchs, Kedem and Naylor, 1980): choose a splitter, sort the fragments into
 * those in front of it, behind it and on it, cut those that span it, and do the same on each side.
 */
#include "core/bsp_tree/tree.h"

#include "core/view/trace.h"
#include "fast/bsp/build_node.h"
#include "fast/bsp/splitter.h"

enum { FEWEST_FRAGMENTS_FOR_A_TASK = 256 };

/* A convex region of space that is still to be divided. */
typedef struct cell {
    zp_bsp_list fragments;
    zp_bsp_draft **node; /* where its node goes */
    uint32_t depth;
    float share; /* of the whole build, for reporting progress */
} cell;

/* `front` may share its memory with `all`, since no fragment adds more than one to a side. */
static bool sort_fragments(zp_bsp_worker *worker, const zp_bsp_list *all,
                           const zp_bsp_splitter *splitter, zp_bsp_draft *node, zp_bsp_list *front,
                           zp_bsp_list *back)
{
    for (size_t i = 0; i < all->count; i++) {
        zp_bsp_fragment *fragment = all->items[i], *front_part, *back_part;
        const zp_bsp_side side = zp_bsp_classify(worker->job, fragment, splitter);
        ZP_TRACE(worker->job, classified, fragment, (int)side);
        switch (side) {
        case ZP_BSP_FRONT:
            zp_bsp_list_append(front, fragment);
            break;
        case ZP_BSP_BACK:
            zp_bsp_list_append(back, fragment);
            break;
        case ZP_BSP_ON:
            if (!zp_bsp_draft_keep(worker, node, fragment))
                return false;
            break;
        case ZP_BSP_SPANNING:
            if (!zp_bsp_cut(worker, fragment, splitter, &front_part, &back_part))
                return false;
            ZP_TRACE(worker->job, cut, front_part, back_part);
            zp_bsp_list_append(front, front_part);
            zp_bsp_list_append(back, back_part);
            break;
        }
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
    const zp_bsp_list *all = &whole->fragments;
    if (whole->depth == ZP_BSP_MAX_DEPTH)
        return ZP_FAIL(&worker->error, ZP_ERROR_LIMIT,
                       "the BSP tree would be over %d levels deep; use the zbuffer back end",
                       ZP_BSP_MAX_DEPTH);

    const zp_bsp_splitter splitter = zp_bsp_choose_splitter(worker->job, all);
    ZP_TRACE(worker->job, chosen, &splitter);
    zp_bsp_draft *node = zp_bsp_draft_create(worker, &splitter.plane);
    if (!node)
        return false;
    *whole->node = node;
    *front = (cell){zp_bsp_list_reuse(all), &node->front, .depth = whole->depth + 1};
    *back = (cell){.node = &node->back, .depth = whole->depth + 1};
    return zp_bsp_list_begin(worker, all->count, &back->fragments) &&
           sort_fragments(worker, all, &splitter, node, &front->fragments, &back->fragments) &&
           share_progress(worker, whole, front, back);
}

static void build_on_any_thread(const zp_bsp_job *job, cell whole);

static void build_subtree(zp_bsp_worker *worker, const cell *whole)
{
    if (whole->fragments.count == 0 || zp_bsp_job_failed(worker->job)) {
        zp_bsp_list_release(worker, &whole->fragments);
        return;
    }
    cell front, back;
    if (!divide(worker, whole, &front, &back)) {
        zp_bsp_worker_fail(worker);
        return;
    }
    if (ZP_MIN(front.fragments.count, back.fragments.count) >= FEWEST_FRAGMENTS_FOR_A_TASK)
        build_on_any_thread(worker->job, front);
    else
        build_subtree(worker, &front);
    build_subtree(worker, &back);
}

/* The two sides of a node have nothing in common, so threads can build them side by side. */
__attribute__((noinline)) static void build_on_any_thread(const zp_bsp_job *job, cell whole)
{
#pragma omp task firstprivate(job, whole) if (job->worker_count > 1)
    build_subtree(zp_bsp_job_worker(job), &whole);
}

static bool build_draft(zp_bsp_job *job, zp_bsp_draft **root)
{
    cell space = {.node = root, .share = 1};
    if (!zp_bsp_list_polygons(job, &space.fragments))
        return false;
#pragma omp parallel num_threads(job->worker_count)
    {
        zp_bsp_worker *worker = zp_bsp_job_worker(job);
#pragma omp single
        build_subtree(worker, &space);

        if (!zp_bsp_job_failed(job) && !zp_bsp_worker_check_in(worker))
            zp_bsp_worker_fail(worker);
    }
    zp_bsp_job_drop_scratch(job);
    return !zp_bsp_job_failed(job);
}

zp_bsp *zp_bsp_build_traced(const zp_scene *scene, const zp_renderer_desc *desc,
                            const zp_tracer *tracer, zp_error *error)
{
    zp_bsp_job job;
    zp_bsp_draft *root = NULL;
    const bool begun = zp_bsp_job_begin(&job, scene, desc);
    job.tracer = tracer;
    zp_bsp *tree = begun && build_draft(&job, &root) ? zp_bsp_lay_out(&job, root) : NULL;
    if (!tree && error)
        *error = job.error;
    zp_bsp_job_end(&job);
    return tree;
}

zp_bsp *zp_bsp_build(const zp_scene *scene, const zp_renderer_desc *desc, zp_error *error)
{
    return zp_bsp_build_traced(scene, desc, NULL, error);
}
