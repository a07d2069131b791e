/* Floats decide nearly every sample of a tile. The few that they cannot are decided here, in double
 * precision, exactly as the textbook z-buffer does. */
#include "fast/tiles/tile.h"

/* A painter's priorities are exact already, and so is a shared plane. */
static bool are_tied(const zp_raster *raster, uint32_t shape, uint32_t rival)
{
    if (raster->priorities || shape == rival || shape == ZP_NONE || rival == ZP_NONE)
        return true;
    const zp_view *view = raster->view;
    return ZP_MAX(shape, rival) < view->polygon_count && view->planes->plane_of[shape] != ZP_NONE &&
           view->planes->plane_of[shape] == view->planes->plane_of[rival];
}

unsigned zp_tile_test_exactly(zp_tile *tile, uint32_t shape, uint32_t rival, size_t at,
                              unsigned samples)
{
    const bool is_later = (int32_t)shape > (int32_t)rival; /* ZP_NONE is earliest */
    if (are_tied(tile->raster, shape, rival))
        return is_later ? samples : 0;

    const zp_depth_plane own = zp_setup_depth(&tile->setup, shape);
    const zp_depth_plane other = zp_setup_depth(&tile->setup, rival);
    unsigned won = 0;
    for (; samples; samples &= samples - 1) {
        const int sample = (int)at + __builtin_ctz(samples), in_row = sample % ZP_TILE_STRIDE;
        const int x = tile->area.x0 + in_row / 16 * 4 + sample % 4;
        const int y = tile->area.y0 + sample / ZP_TILE_STRIDE * 4 + sample % 16 / 4;
        const double lead =
            zp_depth_at(&own, x + 0.5, y + 0.5) - zp_depth_at(&other, x + 0.5, y + 0.5);
        won |= lead > 0 || (lead == 0 && is_later) ? samples & -samples : 0;
    }
    return won;
}
