/* What painters paint with: Cairo fills an ordered list of pieces, each over those before it. */
#ifndef ZP_CORE_RASTER_CAIRO_FILL_H
#define ZP_CORE_RASTER_CAIRO_FILL_H

#include <cairo.h>

#include "core/raster/bands.h"
#include "core/raster/fill_rule.h"

/* `fill` paints each band of the target's image. What else the target asks for is found by scanning
 * the same pieces in the same order. */
bool zp_canvas_paint(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                     zp_band_drawer *fill, const void *context, zp_error *error);

/* The plain `fill`: one call to Cairo for each piece. */
zp_band_drawer zp_fill_each_piece;

/* Cairo, drawing into one band. */
typedef struct zp_canvas {
    zp_band *band;
    cairo_t *cr;
    zp_fill_rule rule;
    cairo_surface_t *shade_surface; /* band->shades, once a piece has needed them */
    cairo_pattern_t *shades;
} zp_canvas;

zp_canvas zp_canvas_begin(zp_band *band);
bool zp_canvas_end(zp_canvas *canvas, zp_error *error);

void zp_canvas_fill_piece(zp_canvas *canvas, const zp_piece *piece);

/* The steps of that. Cairo has no perspective-correct gradient, so smooth colour reaches it as an
 * image: band->shades, which may change only between `open` and `use`. */
void zp_canvas_open_shades(zp_canvas *canvas);
size_t zp_canvas_shade_piece(const zp_canvas *canvas, const zp_piece *piece); /* counts its spans */
void zp_canvas_use_shades(const zp_canvas *canvas);
void zp_canvas_trace_piece(const zp_canvas *canvas, const zp_piece *piece, bool translucent);

#endif
