/* Sprites turn with the camera, so they are not in the tree. Each frame drops them through it,
 * cutting them as a polygon would be cut, until each piece is in an empty cell. */
#ifndef ZP_CORE_BSP_TREE_PLACE_SPRITES_H
#define ZP_CORE_BSP_TREE_PLACE_SPRITES_H

#include "core/bsp_tree/tree.h"
#include "core/view/draw_list.h"

/* In painting order. Start from {0}. */
typedef struct zp_placed_sprites {
    zp_draw_list list;
    zp_index_array ranks; /* for each piece, how many fragments are painted before it */
} zp_placed_sprites;

/* Free the result even after a failure. */
bool zp_bsp_place_sprites(const zp_bsp *tree, const zp_view *view, zp_placed_sprites *placed,
                          zp_error *error);
void zp_placed_sprites_free(zp_placed_sprites *placed);

#endif
