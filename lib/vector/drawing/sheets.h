/* Sheets: the pieces of a draw list that fill areas, each within one surface. */
#ifndef ZP_VECTOR_DRAWING_SHEETS_H
#define ZP_VECTOR_DRAWING_SHEETS_H

#include "vector/drawing/sight.h"

/* Fills an empty `list`, in which a piece's `fragment` is the number of its triangle. It takes over
 * the points of `order`, so that only the pieces that are cut need new ones. */
bool zp_make_sheets(const zp_sight *sight, zp_draw_list *order, zp_draw_list *list,
                    zp_error *error);

#endif
