/* Ordering the sprites within one cell of a BSP tree, of which the tree itself says nothing. */
#ifndef ZP_CORE_BSP_TREE_WARNOCK_H
#define ZP_CORE_BSP_TREE_WARNOCK_H

#include "core/base/sort.h"
#include "core/view/draw_list.h"

/* Room to work in, kept from one cell to the next. Start from {.view = view}. */
typedef struct zp_warnock {
    const zp_view *view;
    zp_draw_list stack;
    ZP_ARRAY(zp_keyed) order;
} zp_warnock;

/* Appends the pieces in `work->stack` to `list` from back to front, cut where they must be, and
 * empties the stack. */
bool zp_warnock_order(zp_warnock *work, zp_draw_list *list, zp_error *error);
void zp_warnock_free(zp_warnock *work);

#endif
