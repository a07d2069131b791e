/* Grouping a band's small pieces, so that one call to Cairo fills many.
 *
 * A call costs more than a small piece's samples do, and threads contend for Cairo's shared pools
 * in each. Pieces that are apart can be painted in any order, so they can share one path. */
#ifndef ZP_FAST_CAIRO_BATCHES_H
#define ZP_FAST_CAIRO_BATCHES_H

#include "core/base/sort.h"
#include "core/raster/bands.h"
#include "core/view/paint.h"

/* Painting by `order` gives the same picture as painting in the band's own order. Its items are
 * the band's pieces. Those with one key are at least two samples apart along any row, which Cairo
 * needs to keep them apart, and are small and opaque if the key is even. */
typedef struct zp_batches {
    zp_keyed *order;
    zp_rect *bounds; /* of each piece */
} zp_batches;

static inline bool zp_batch_is_joint(uint32_t key)
{
    return key % 2 == 0;
}

/* Starts to fetch the pieces that come soon after this one. */
ZP_INLINE void zp_band_prefetch(const zp_band *band, size_t index)
{
    enum { AHEAD = 12 };
    if (index + AHEAD >= band->piece_count)
        return;
    const zp_piece *soon = zp_band_piece(band, index + AHEAD / 2);
    __builtin_prefetch(zp_band_piece(band, index + AHEAD));
    __builtin_prefetch(zp_piece_points(band->list, soon));
    zp_prefetch_shape(band->view, soon->shape);
    zp_prefetch_corners(band->view, zp_band_piece(band, index + 1)->shape);
}

/* Free them even after a failure. */
bool zp_find_batches(const zp_band *band, zp_batches *batches, zp_error *error);
void zp_batches_free(zp_batches *batches);

#endif
