/* The depth buffer and the overdraw count as pictures. */
#include <math.h>

#include "core/base/vec.h"
#include "present/figure/heat_map.h"
#include "present/figure/text.h"

enum { RAMP_SIZE = 1024 };

/* Of `depths`, or else of `overdraw`. Where nothing was drawn, it is paper. */
static zp_image *heat_map(const float *depths, const uint16_t *overdraw, int width, int height,
                          const zp_color_bar *bar, zp_error *error)
{
    zp_color ramp[RAMP_SIZE];
    for (int i = 0; i < RAMP_SIZE; i++)
        ramp[i] = zp_ramp_color(i / (RAMP_SIZE - 1.0));
    const double scale = bar->to == bar->from ? 0 : (RAMP_SIZE - 1) / (bar->to - bar->from);
    zp_image *map = zp_image_create(width, height, error);
    for (size_t i = 0; map && i < (size_t)width * (size_t)height; i++) {
        const double value = depths ? depths[i] : overdraw[i] ? (double)overdraw[i] : NAN;
        map->pixels[i] =
            isfinite(value) ? ramp[(int)((value - bar->from) * scale + 0.5)] : ZP_THEME_PAPER;
    }
    return map;
}

zp_image *zp_depth_map(const float *depths, int width, int height, zp_color_bar *bar,
                       zp_error *error)
{
    const size_t count = (size_t)width * (size_t)height;
    float nearest = INFINITY, farthest = -INFINITY;
    for (size_t i = 0; i < count; i++)
        if (isfinite(depths[i])) {
            nearest = ZP_MIN(nearest, depths[i]);
            farthest = ZP_MAX(farthest, depths[i]);
        }
    if (nearest > farthest)
        nearest = farthest = 0;
    *bar = (zp_color_bar){"Distance along the view direction; brighter is nearer", farthest,
                          nearest, nearest == farthest};
    return heat_map(depths, NULL, width, height, bar, error);
}

zp_image *zp_overdraw_map(const uint16_t *overdraw, int width, int height, zp_color_bar *bar,
                          zp_error *error)
{
    const size_t count = (size_t)width * (size_t)height;
    int most = 1;
    for (size_t i = 0; i < count; i++)
        most = ZP_MAX(most, overdraw[i]);
    *bar = (zp_color_bar){"Times that a pixel is written", 1, most, most};
    return heat_map(NULL, overdraw, width, height, bar, error);
}
