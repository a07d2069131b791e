/* Reading a back-to-front order out of a BSP tree. */
#ifndef ZP_FAST_BSP_WALK_H
#define ZP_FAST_BSP_WALK_H

#include "core/bsp_tree/tree.h"
#include "core/view/draw_list.h"

/* A fragment's rank is how many are painted before it. Fills in one for each. */
void zp_bsp_rank(const zp_bsp *tree, const zp_view *view, uint32_t *ranks);

/* The view's sprites, cut by the tree's planes, in painting order. Start from {0}. */
typedef struct zp_placed_sprites {
    zp_draw_list list;
    zp_index_array ranks; /* for each piece, how many fragments are painted before it */
} zp_placed_sprites;

/* Free the result even after a failure. */
bool zp_bsp_place_sprites(const zp_bsp *tree, const zp_view *view, zp_placed_sprites *placed,
                          zp_error *error);
void zp_placed_sprites_free(zp_placed_sprites *placed);

/* Appends every fragment and sprite, from back to front. */
bool zp_bsp_order(const zp_bsp *tree, const zp_view *view, zp_draw_list *list, zp_error *error);

#endif
