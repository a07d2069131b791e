/* Fill pieces: the pieces of a draw list that fill areas, each within one surface. */
#ifndef ZP_VECTOR_DRAWING_FILL_PIECES_H
#define ZP_VECTOR_DRAWING_FILL_PIECES_H

#include "core/view/draw_list.h"

/* Fills an empty `list`, in which a piece's `fragment` is the number of its triangle. It takes over
 * the points of `order`, so that only the pieces that are cut need new ones. */
bool zp_make_fill_pieces(const zp_view *view, bool colored, zp_draw_list *order, zp_draw_list *list,
                         zp_error *error);

#endif
