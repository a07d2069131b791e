#include "core/bsp_tree/pieces.h"

typedef struct painting {
    const zp_bsp *tree;
    const zp_view *view;
    const uint32_t *fragments;
    const zp_placed_sprites *sprites;
} painting;

/* Each rank has the sprites that go before it. One past the last has the rest. */
static bool list_ranks(const void *context, size_t first, size_t end, zp_draw_list *list,
                       zp_error *error)
{
    const painting *order = context;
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
        const uint32_t fragment = order->fragments[rank];
        if (!zp_draw_list_add_fragment(list, order->view, &mesh, fragment,
                                       order->tree->polygon_of.items[fragment], error))
            return false;
    }
    return true;
}

bool zp_bsp_list_pieces(const zp_bsp *tree, const zp_view *view, const uint32_t *order,
                        zp_draw_list *list, zp_error *error)
{
    zp_placed_sprites sprites = {0};
    const bool ok = zp_bsp_place_sprites(tree, view, &sprites, error) &&
                    zp_draw_list_build(list, view, tree->fragments.count + 1, list_ranks,
                                       &(painting){tree, view, order, &sprites}, error);
    zp_placed_sprites_free(&sprites);
    return ok;
}
