/* The walk, on threads. A subtree's size tells where the ranks after it start, so nothing need wait
 * for it. */
#include "fast/bsp/build.h"

enum { WORTH_THREADS = 10000 }; /* fragments */

static void rank_subtree(const zp_bsp *tree, uint32_t id, const zp_view *view, uint32_t rank,
                         uint32_t *ranks)
{
    while (id != ZP_NONE) {
        const zp_bsp_node *node = &tree->nodes.items[id];
        const bool eye_in_front = zp_eye_is_in_front(&view->projection, &node->plane);
        const uint32_t far_side = eye_in_front ? node->back : node->front;
        const uint32_t far_size = zp_bsp_subtree_size(tree, far_side);
        if (far_size > WORTH_THREADS / 2) {
#pragma omp task firstprivate(far_side, rank)
            rank_subtree(tree, far_side, view, rank, ranks);
        } else if (far_size > 0) {
            rank_subtree(tree, far_side, view, rank, ranks);
        }
        rank += far_size;
        for (uint32_t i = 0; i < node->fragment_count; i++)
            ranks[node->first_fragment + i] = rank++;
        id = eye_in_front ? node->front : node->back;
    }
}

void zp_bsp_rank(const zp_bsp *tree, const zp_view *view, uint32_t *ranks)
{
#pragma omp parallel num_threads(view->threads) if (tree->fragments.count > WORTH_THREADS)
#pragma omp single
    rank_subtree(tree, tree->root, view, 0, ranks);
}
