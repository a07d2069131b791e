#ifndef ZP_ALGORITHMS_PAINTER_H
#define ZP_ALGORITHMS_PAINTER_H

#include "core/view/view.h"

/* Grows as the shape's key comes nearer. It is a float, so keys that differ only by rounding tie,
 * and it is measured from the front of the scene, where that costs least. */
static inline float zp_painter_priority(const zp_view *view, double key)
{
    const double front =
        view->projection.perspective ? view->nearest_depth : view->projection.reference_depth;
    return (float)((front - key) * view->projection.nearness_per_unit);
}

/* The textbook version. */
bool zp_painter_order(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error);

#endif
