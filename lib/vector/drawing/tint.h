/* The colour at any point of a cell, with its layers blended once and for all. So no two fills of
 * a drawing overlap, and no cut through a translucent face can show. */
#ifndef ZP_VECTOR_DRAWING_TINT_H
#define ZP_VECTOR_DRAWING_TINT_H

#include "vector/drawing/sight.h"

enum { ZP_ALPHA = 3, ZP_CHANNELS };

/* Like zp_rgba, but premultiplied. */
typedef struct zp_tint {
    float channel[ZP_CHANNELS];
} zp_tint;

zp_tint zp_tint_of(zp_color color);
zp_tint zp_tint_over(zp_tint above, zp_tint below);
zp_rgba zp_tint_rgba(zp_tint tint);
zp_color zp_rgba_color(zp_rgba rgba); /* clamped and rounded */

static inline zp_color zp_tint_color(zp_tint tint)
{
    return zp_rgba_color(zp_tint_rgba(tint));
}

/* Layers `first` up to `end`. */
zp_tint zp_layers_tint(const zp_sight *sight, const zp_cell *cell, uint32_t first, uint32_t end,
                       zp_vec2 point);
/* The layers from `first` on, and the background if that is opaque or has to be. */
zp_tint zp_cell_tint(const zp_sight *sight, const zp_cell *cell, uint32_t first, zp_vec2 point);

/* As in zp_probe, for the nearest layer whose colour varies. */
zp_vec2 zp_cell_recession(const zp_sight *sight, const zp_cell *cell, zp_vec2 point);

/* The side from a triangle's first corner to its last. `nearby` is any point on its polygon. */
zp_line zp_paint_last_side(const zp_paint *paint, zp_vec2 nearby);

#endif
