/* The walk, on threads. A subtree's size tells where the ranks after it start, so nothing need wait
 * for it. */
#include "fast/bsp/build.h"

#include "core/base/parallel.h"

enum { WORTH_THREADS = 10000 }; /* fragments */

typedef struct walk {
    const zp_bsp *tree;
    const zp_view *view;
    float *priorities;
} walk;

typedef struct subtree {
    uint32_t root, first_rank;
} subtree;

static void rank_subtree(const zp_task_thread *self, const void *arguments)
{
    const walk *job = self->context;
    const subtree *whole = arguments;
    for (uint32_t id = whole->root, rank = whole->first_rank; id != ZP_NONE;) {
        const zp_bsp_node *node = &job->tree->nodes.items[id];
        const bool eye_in_front = zp_eye_is_in_front(&job->view->projection, &node->plane);
        const subtree far_side = {eye_in_front ? node->back : node->front, rank};
        const uint32_t far_size = zp_bsp_subtree_size(job->tree, far_side.root);
        if (far_size > WORTH_THREADS / 2)
            zp_spawn_task(self, rank_subtree, &far_side, sizeof far_side);
        else if (far_size > 0)
            rank_subtree(self, &far_side);
        rank += far_size;
        for (uint32_t i = 0; i < node->fragment_count; i++)
            job->priorities[node->first_fragment + i] = zp_priority_of_rank(++rank);
        id = eye_in_front ? node->front : node->back;
    }
}

void zp_bsp_rank(const zp_bsp *tree, const zp_view *view, float *priorities)
{
    const subtree whole = {tree->root, 0};
    zp_run_tasks(tree->fragments.count > WORTH_THREADS ? view->threads : 1,
                 &(walk){tree, view, priorities}, rank_subtree, &whole, sizeof whole);
}
