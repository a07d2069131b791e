/* Translucent samples, gathered in any order and then blended from far to near: an A-buffer
 * (Carpenter, 1984). It takes one row at a time, so any number of layers fits. */
#ifndef ZP_CORE_RASTER_A_BUFFER_H
#define ZP_CORE_RASTER_A_BUFFER_H

#include "core/raster/bands.h"
#include "core/raster/depth_format.h"

/* Fills in one row of the band with what translucent samples must be in front of. */
typedef void zp_row_reader(const void *context, const zp_band *band, int y, zp_backdrop *row);

/* Blends the band's translucent pieces and overlays over what it holds. */
bool zp_blend_in_depth_order(zp_band *band, zp_row_reader *read_row, const void *context,
                             zp_depth_format format, zp_error *error);

/* The same, in front of a z-buffer that holds the band's area row by row. */
bool zp_blend_translucent(zp_band *band, const zp_backdrop *zbuffer, zp_depth_format format,
                          zp_error *error);

#endif
