/* How a z-buffer stores nearness: as it is, or with --depth-bits as a fixed-point number. */
#ifndef ZP_CORE_RASTER_DEPTH_FORMAT_H
#define ZP_CORE_RASTER_DEPTH_FORMAT_H

#include "core/view/view.h"

/* `levels` equal steps of nearness, from the far plane to the near one. */
typedef struct zp_depth_format {
    double far, levels_per_unit, levels; /* 0 levels: full precision */
} zp_depth_format;

zp_depth_format zp_depth_format_of(const zp_view *view);

static inline double zp_quantize(zp_depth_format format, double nearness)
{
    if (format.levels == 0)
        return nearness;
    const double level = floor((nearness - format.far) * format.levels_per_unit + 0.5);
    return ZP_CLAMP(level, 0, format.levels);
}

/* The nearness that a stored number stands for. */
static inline double zp_dequantize(zp_depth_format format, double stored)
{
    if (format.levels == 0)
        return stored;
    return format.far + (format.levels_per_unit > 0 ? stored / format.levels_per_unit : 0);
}

#endif
