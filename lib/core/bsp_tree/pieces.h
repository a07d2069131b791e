/* From an order of a BSP tree's fragments to pieces on the screen. */
#ifndef ZP_CORE_BSP_TREE_PIECES_H
#define ZP_CORE_BSP_TREE_PIECES_H

#include "core/bsp_tree/tree.h"
#include "core/view/draw_list.h"

/* Appends every fragment in `order`, which runs from back to front, and the sprites among them. */
bool zp_bsp_list_pieces(const zp_bsp *tree, const zp_view *view, const uint32_t *order,
                        zp_draw_list *list, zp_error *error);

#endif
