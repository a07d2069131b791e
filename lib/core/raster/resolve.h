/* Averaging, filling and blending rectangles of samples. */
#ifndef ZP_CORE_RASTER_RESOLVE_H
#define ZP_CORE_RASTER_RESOLVE_H

#include "core/base/rect.h"
#include "core/base/simd.h"

/* `samples` holds `area`, which is made of whole pixels of `scale` by `scale` samples. */
typedef void zp_resolve_kernel(const uint32_t *samples, size_t stride, zp_rect area, int scale,
                               zp_image *image);
ZP_DECLARE_KERNEL(zp_resolve_kernel, zp_resolve);

/* `area` and `stride` count values from `values`. */
typedef void zp_fill_kernel(uint32_t *values, size_t stride, zp_rect area, uint32_t value);
ZP_DECLARE_KERNEL(zp_fill_kernel, zp_fill);

/* Blends `area` of `above` with that of `below`, and leaves the result in `above`. Rows of both
 * are at least `stride` long. */
typedef void zp_underlay_kernel(uint32_t *above, size_t stride, const uint32_t *below,
                                size_t below_stride, zp_rect area);
ZP_DECLARE_KERNEL(zp_underlay_kernel, zp_underlay);

#endif
