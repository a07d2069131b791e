/* For a back end that writes samples itself. It is handed one band of rows at a time, and decides
 * which spans to write. Clipping, scan conversion, colour, anti-aliasing, threads and the filling
 * of the target are done for it. A piece, shape or write that is out of range fails the frame. */
#ifndef ZPAINT_BAND_H
#define ZPAINT_BAND_H

#include <zpaint/backend.h>

ZP_BEGIN_API

typedef struct zp_band zp_band;

/* Called for each band that has pieces, on several threads at once. */
typedef bool zp_band_drawer(zp_band *band, const void *context, zp_error *error);

/* All that a back end's `draw` need do. The pieces are the view's shapes, in file order. */
bool zp_draw_all_in_bands(const zp_view *view, const zp_target *target, zp_band_drawer *draw,
                          const void *context, zp_error *error);

zp_rect zp_band_area(const zp_band *band); /* in samples */
size_t zp_band_piece_count(const zp_band *band);

typedef struct zp_scanned_piece {
    uint32_t shape;
    bool translucent;
    zp_depth_plane depth;
    const zp_span *spans; /* what it covers of the band, top first; perhaps nothing */
    size_t span_count;
} zp_scanned_piece;

/* Finds a piece's spans and its colours along them. Both last until the next is scanned. */
zp_scanned_piece zp_band_scan_piece(zp_band *band, size_t index);

/* Writes any part of one of those spans into every part of the target: over what is there if the
 * shape is translucent, and otherwise in its place. */
void zp_band_write(zp_band *band, uint32_t shape, zp_span span);

/* To blend later, in an order of your own: the premultiplied colour of a sample in those spans (0
 * if the target has no image), and the write of one translucent sample. */
uint32_t zp_band_color(const zp_band *band, int x, int y);
void zp_band_blend(zp_band *band, uint32_t shape, int x, int y, uint32_t color);

/* The opaque shape at a sample, or ZP_NONE, and its nearness. */
typedef struct zp_backdrop {
    double nearness;
    uint32_t shape;
} zp_backdrop;

/* Or leave them to this, once the opaque pieces are written. It blends what is in front of
 * `backdrop`, which holds the band's area row by row, from far to near. */
bool zp_band_blend_translucent(zp_band *band, const zp_backdrop *backdrop, zp_error *error);

ZP_END_API

#endif
