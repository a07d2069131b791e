/* The colour at any point of a cell, with its layers blended once and for all. So no two fills of
 * a drawing overlap, and no cut through a translucent face can show. */
#ifndef ZP_VECTOR_DRAWING_CELL_COLOR_H
#define ZP_VECTOR_DRAWING_CELL_COLOR_H

#include "vector/drawing/visible_set.h"

/* Arithmetic on it works on all four at once. */
typedef float zp_channels __attribute__((vector_size(ZP_CHANNELS * sizeof(float))));

/* Like zp_rgba, but premultiplied. */
typedef struct zp_premultiplied {
    zp_channels channel;
} zp_premultiplied;

zp_premultiplied zp_premultiplied_of(zp_color color);
zp_premultiplied zp_composite_over(zp_premultiplied above, zp_premultiplied below);
zp_rgba zp_straight_rgba(zp_premultiplied color);
zp_color zp_rgba_color(zp_rgba rgba); /* clamped and rounded */

static inline zp_color zp_straight_color(zp_premultiplied color)
{
    return zp_rgba_color(zp_straight_rgba(color));
}

/* Layers `first` up to `end`. */
zp_premultiplied zp_layers_color(const zp_visible_set *visible, const zp_cell *cell, uint32_t first,
                                 uint32_t end, zp_vec2 point);
/* The layers from `first` on, and the background if that is opaque or has to be. */
zp_premultiplied zp_cell_color(const zp_visible_set *visible, const zp_cell *cell, uint32_t first,
                               zp_vec2 point);

/* As in zp_color_sample, for the nearest layer whose colour varies. */
zp_vec2 zp_cell_depth_rate(const zp_visible_set *visible, const zp_cell *cell, zp_vec2 point);

#endif
