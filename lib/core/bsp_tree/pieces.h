/* From an order of a BSP tree's fragments to pieces on the screen. */
#ifndef ZP_CORE_BSP_TREE_PIECES_H
#define ZP_CORE_BSP_TREE_PIECES_H

#include "core/bsp_tree/tree.h"
#include "core/view/draw_list.h"

/* Appends every fragment in `order`, which runs from back to front, and the sprites among them. */
bool zp_bsp_list_pieces(const zp_bsp *tree, const zp_view *view, const uint32_t *order,
                        zp_draw_list *list, zp_error *error);

/* The view's sprites, cut by the tree's planes, in painting order. Start from {0}. */
typedef struct zp_placed_sprites {
    zp_draw_list list;
    zp_index_array ranks; /* for each piece, how many fragments are painted before it */
} zp_placed_sprites;

/* Free the result even after a failure. */
bool zp_bsp_place_sprites(const zp_bsp *tree, const zp_view *view, zp_placed_sprites *placed,
                          zp_error *error);
void zp_placed_sprites_free(zp_placed_sprites *placed);

#endif
