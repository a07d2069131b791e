/* The z-buffer (Catmull, 1974). Beside its colour, each sample keeps the depth of the nearest thing
 * drawn there so far, and a new sample is written only if it is at least as near. So opaque
 * polygons may come in any order, and may pass through each other.
 *
 * In perspective z does not change evenly across the screen, but 1/z does. So the buffer holds that
 * "nearness", and the usual test is turned round: the larger value wins. */
#include "algorithms/algorithms.h"

#include "core/raster/a_buffer.h" /* for zp_blend_translucent */

static void draw_span(zp_band *band, zp_backdrop *zbuffer, zp_depth_format format,
                      const zp_scanned_piece *piece, zp_span span)
{
    const int y = span.y;
    for (int x = span.x0; x < span.x1; x++) {
        zp_backdrop *stored = &zbuffer[zp_band_index(band, x, y)];

        /* Interpolate, at the sample's centre. */
        const double exact = zp_depth_at(&piece->depth, x + 0.5, y + 0.5);
        const double nearness = zp_quantize(format, exact);

        /* Compare. On a tie the later shape wins, as it would under a painter. */
        const bool passes = nearness >= stored->nearness;
        ZP_TRACE(band->view, tested, piece->shape, x, y, exact, nearness, passes);

        /* Write both depth and colour. */
        if (passes) {
            *stored = (zp_backdrop){nearness, piece->shape};
            zp_band_write_sample(band, piece, x, y);
        }
    }
}

bool zp_zbuffer_draw_band(zp_band *band, const void *context, zp_error *error)
{
    (void)context;
    const zp_depth_format format = zp_depth_format_of(band->view);
    const size_t samples = zp_rect_width(band->area) * zp_rect_height(band->area);
    zp_backdrop *zbuffer = zp_alloc(samples, sizeof *zbuffer, error);
    if (!zbuffer)
        return false;
    for (size_t i = 0; i < samples; i++)
        zbuffer[i] = (zp_backdrop){-INFINITY, ZP_NONE}; /* farther than anything */

    /* If a translucent piece wrote its depth, things behind it that are drawn later would not show
     * through. So those pieces wait for a second pass, unless the user asks to see that mistake. */
    const bool second_pass = !band->view->desc.naive_transparency;
    for (size_t i = 0; i < band->piece_count; i++) {
        if (second_pass && zp_band_piece_is_translucent(band, i))
            continue;
        const zp_scanned_piece piece = zp_band_scan_piece(band, i);
        for (size_t row = 0; row < piece.span_count; row++)
            draw_span(band, zbuffer, format, &piece, piece.spans[row]);
    }
    bool ok = true;
    if (second_pass)
        ok = zp_blend_translucent(band, zbuffer, format, error);
    free(zbuffer);
    return ok;
}
