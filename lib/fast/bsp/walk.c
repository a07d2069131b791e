#include "fast/bsp/walk.h"

#include "core/view/trace.h"

enum { WORTH_THREADS = 10000 }; /* fragments */

/* Back-to-front order (Fuchs, Kedem and Naylor, 1980). Nothing beyond a plane can hide anything on
 * the eye's side of it, so the far side is painted first, then what lies in the plane, then the
 * near side. No depth is ever compared. Returns the next free rank. */
static uint32_t rank_back_to_front(const zp_bsp *tree, uint32_t id, const zp_view *view,
                                   uint32_t rank, uint32_t *ranks)
{
    if (id == ZP_NONE)
        return rank;

    const zp_bsp_node *node = &tree->nodes.items[id];
    const bool eye_in_front = zp_eye_is_in_front(&view->projection, &node->plane);
    const uint32_t far_side = eye_in_front ? node->back : node->front;
    const uint32_t near_side = eye_in_front ? node->front : node->back;
    ZP_TRACE(view, entered, id, eye_in_front, rank);

    rank = rank_back_to_front(tree, far_side, view, rank, ranks);
    ZP_TRACE(view, ranked, id, rank);
    for (uint32_t i = 0; i < node->fragment_count; i++)
        ranks[node->first_fragment + i] = rank++;
    return rank_back_to_front(tree, near_side, view, rank, ranks);
}

/* The same for the top of a large tree. A subtree's size tells where the ranks after it start, so
 * nothing need wait for it. */
static void rank_on_threads(const zp_bsp *tree, uint32_t id, const zp_view *view, uint32_t rank,
                            uint32_t *ranks)
{
    while (zp_bsp_subtree_size(tree, id) > WORTH_THREADS) {
        const zp_bsp_node *node = &tree->nodes.items[id];
        const bool eye_in_front = zp_eye_is_in_front(&view->projection, &node->plane);
        const uint32_t far_side = eye_in_front ? node->back : node->front;
#pragma omp task firstprivate(far_side, rank)
        rank_on_threads(tree, far_side, view, rank, ranks);
        rank += zp_bsp_subtree_size(tree, far_side);
        for (uint32_t i = 0; i < node->fragment_count; i++)
            ranks[node->first_fragment + i] = rank++;
        id = eye_in_front ? node->front : node->back;
    }
    rank_back_to_front(tree, id, view, rank, ranks);
}

void zp_bsp_rank(const zp_bsp *tree, const zp_view *view, uint32_t *ranks)
{
    if (view->threads == 1 || tree->fragments.count <= WORTH_THREADS) {
        rank_back_to_front(tree, tree->nodes.count > 0 ? 0 : ZP_NONE, view, 0, ranks);
        return;
    }
#pragma omp parallel num_threads(view->threads)
#pragma omp single
    rank_on_threads(tree, 0, view, 0, ranks);
}

typedef struct ranking {
    const zp_bsp *tree;
    const zp_view *view;
    const uint32_t *by_rank;
    const zp_placed_sprites *sprites;
} ranking;

/* Each rank has the sprites that go before it. One past the last has the rest. */
static bool list_ranks(const void *context, size_t first, size_t end, zp_draw_list *list,
                       zp_error *error)
{
    const ranking *order = context;
    const zp_placed_sprites *sprites = order->sprites;
    const zp_mesh mesh = zp_bsp_mesh(order->tree);
    size_t next = 0;
    while (next < sprites->ranks.count && sprites->ranks.items[next] < first)
        next++;
    for (size_t rank = first; rank < end; rank++) {
        for (; next < sprites->ranks.count && sprites->ranks.items[next] == rank; next++)
            if (!zp_draw_list_copy(list, &sprites->list, &sprites->list.pieces.items[next], error))
                return false;
        if (rank == mesh.polygon_count)
            break;
        const uint32_t fragment = order->by_rank[rank];
        if (!zp_draw_list_add_fragment(list, order->view, &mesh, fragment,
                                       order->tree->polygon_of.items[fragment], error))
            return false;
    }
    return true;
}

bool zp_bsp_order(const zp_bsp *tree, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    const size_t count = tree->fragments.count;
    uint32_t *ranks = zp_alloc(count, sizeof *ranks, error);
    uint32_t *by_rank = zp_alloc(count, sizeof *by_rank, error);
    zp_placed_sprites sprites = {0};
    bool ok = ranks && by_rank;
    if (ok) {
        zp_bsp_rank(tree, view, ranks);
        for (uint32_t fragment = 0; fragment < count; fragment++)
            by_rank[ranks[fragment]] = fragment;
        ok = zp_bsp_place_sprites(tree, view, &sprites, error) &&
             zp_draw_list_build(list, view, count + 1, list_ranks,
                                &(ranking){tree, view, by_rank, &sprites}, error);
    }
    zp_placed_sprites_free(&sprites);
    free(ranks);
    free(by_rank);
    return ok;
}
