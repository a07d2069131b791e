/* Drawing a list of pieces one band of rows at a time, on threads. A band of samples is small
 * enough to stay in cache until it is averaged into pixels, however large the picture. */
#ifndef ZP_CORE_RASTER_BANDS_H
#define ZP_CORE_RASTER_BANDS_H

#include <zpaint/band.h>

#include "core/base/color.h"
#include "core/raster/bins.h"
#include "core/raster/layers.h"
#include "core/view/draw_list.h"

/* A layer that is no shape of the scene: for each sample of a band, row by row, a premultiplied
 * colour and, unless that is 0, a nearness. On a tie it covers shapes and earlier overlays. */
typedef struct zp_overlay {
    uint32_t *colors;
    double *nearness;
} zp_overlay;

typedef ZP_ARRAY(zp_overlay) zp_overlays;

struct zp_band {
    const zp_view *view;
    const zp_draw_list *list;
    const zp_target *target;
    zp_rect area;           /* in samples */
    const uint32_t *pieces; /* those of the list that may reach into it, in the list's order */
    size_t piece_count;
    const zp_overlays *overlays; /* blended with the translucent pieces; may be NULL */

    uint32_t *colors; /* cleared to the background; NULL if the target has no image */
    size_t stride;
    zp_span *spans;   /* scratch, one for each row */
    uint32_t *shades; /* see zp_band_shade; rows are as long as the area is wide */
    zp_layer_log log;
    zp_frame_stats counts; /* added up into the target's */
    const char *misuse;    /* by the back end, which fails the frame; or NULL */
};

/* Sorts a list's pieces into the cells of a grid. Free `bins` even after a failure. */
bool zp_bin_pieces(const zp_view *view, const zp_draw_list *list, int width_bits, int height_bits,
                   zp_bins *bins, zp_error *error);

/* Clears one band, calls `draw` unless that is NULL, and averages `samples` into the image. */
bool zp_draw_band(zp_band *band, uint32_t *samples, zp_band_drawer *draw, const void *context,
                  zp_error *error);

/* Clears every part of the target but `depths`, and calls `draw` for each band that has pieces. */
bool zp_draw_in_bands(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                      zp_band_drawer *draw, const void *context, zp_error *error);

/* The same, for a `draw` that has pieces beside the list's, and may point the band at a list of its
 * own. `count_more` says about how many of those an area has. */
typedef size_t zp_piece_counter(const void *context, zp_rect area);
bool zp_draw_more_in_bands(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                           zp_band_drawer *draw, zp_piece_counter *count_more, const void *context,
                           zp_error *error);

static inline const zp_piece *zp_band_piece(const zp_band *band, size_t index)
{
    return &band->list->pieces.items[band->pieces[index]];
}

static inline size_t zp_band_index(const zp_band *band, int x, int y)
{
    return zp_rect_index(band->area, zp_rect_width(band->area), x, y);
}

/* zp_band_color and zp_band_blend, for loops that keep within the band. */
static inline uint32_t zp_band_shade_at(const zp_band *band, int x, int y)
{
    return band->colors ? band->shades[zp_band_index(band, x, y)] : 0;
}
void zp_band_blend_within(zp_band *band, uint32_t shape, int x, int y, uint32_t color);

static inline bool zp_band_piece_is_translucent(const zp_band *band, size_t index)
{
    return zp_view_is_translucent(band->view, zp_band_piece(band, index)->shape);
}

/* zp_band_write for one sample of the piece that was scanned last. */
static inline void zp_band_write_sample(zp_band *band, const zp_scanned_piece *piece, int x, int y)
{
    const zp_target *target = band->target;
    if (piece->translucent || target->overdraw || target->layers) {
        zp_band_write(band, piece->shape, (zp_span){y, x, x + 1});
        return;
    }
    const zp_rect screen = band->view->screen;
    if (band->colors)
        band->colors[zp_rect_index(band->area, band->stride, x, y)] = zp_band_shade_at(band, x, y);
    if (target->polygons)
        target->polygons[zp_rect_index(screen, zp_rect_width(screen), x, y)] = piece->shape;
    band->counts.samples_written++;
}

/* Fills band->spans with what a piece covers of `area`, a part of the band, and counts them. */
size_t zp_band_scan(zp_band *band, const zp_piece *piece, zp_rect area);

/* Puts a shape's colours along `spans` (top first) into band->shades, if there is an image. */
void zp_band_shade(zp_band *band, uint32_t shape, const zp_span *spans, size_t count);

#endif
