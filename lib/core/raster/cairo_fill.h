/* The painters' brush: Cairo fills an ordered list of pieces, each over those before it. */
#ifndef ZP_CORE_RASTER_CAIRO_FILL_H
#define ZP_CORE_RASTER_CAIRO_FILL_H

#include <stdatomic.h>

#include "core/view/draw_list.h"

/* Ways to call Cairo less, which never change the picture. */
typedef struct zp_shortcuts {
    bool batch; /* small pieces may share a call: see batches.h */
    atomic_uchar
        *shown; /* or NULL; for each opaque fragment, the rows where it shows: see tiles.h */
} zp_shortcuts;

/* Cairo paints the target's image. What else the target asks for is found by scanning the same
 * pieces in the same order. */
bool zp_canvas_paint(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                     const zp_shortcuts *shortcuts, zp_error *error);

#endif
