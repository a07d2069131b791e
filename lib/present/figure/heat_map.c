/* The depth buffer and the overdraw count as pictures. */
#include <math.h>

#include <zpaint/figure.h>

#include "core/base/error.h"
#include "core/base/vec.h"
#include "present/figure/heat_map.h"
#include "present/figure/text.h"

enum { RAMP_SIZE = 1024 };

typedef struct ramp_table {
    zp_color colors[RAMP_SIZE];
    double from, scale;
} ramp_table;

static void fill_ramp(ramp_table *ramp, const zp_color_bar *bar)
{
    for (int i = 0; i < RAMP_SIZE; i++)
        ramp->colors[i] = zp_ramp_color(i / (RAMP_SIZE - 1.0));
    ramp->from = bar->from;
    ramp->scale = bar->to == bar->from ? 0 : (RAMP_SIZE - 1) / (bar->to - bar->from);
}

static zp_color color_of(const ramp_table *ramp, double value)
{
    return ramp->colors[(int)((value - ramp->from) * ramp->scale + 0.5)];
}

zp_image *zp_depth_map(const float *depths, int width, int height, zp_color_bar *bar,
                       zp_error *error)
{
    zp_image *map = zp_image_create(width, height, error);
    if (!map)
        return NULL;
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

    ramp_table ramp;
    fill_ramp(&ramp, bar);
    for (size_t i = 0; i < count; i++)
        map->pixels[i] = isfinite(depths[i]) ? color_of(&ramp, depths[i]) : ZP_THEME_PAPER;
    return map;
}

zp_image *zp_overdraw_map(const uint16_t *overdraw, int width, int height, zp_color_bar *bar,
                          zp_error *error)
{
    zp_image *map = zp_image_create(width, height, error);
    if (!map)
        return NULL;
    const size_t count = (size_t)width * (size_t)height;
    int most = 1;
    for (size_t i = 0; i < count; i++)
        most = ZP_MAX(most, overdraw[i]);
    *bar = (zp_color_bar){"Times that a pixel is written", 1, most, most};

    ramp_table ramp;
    fill_ramp(&ramp, bar);
    for (size_t i = 0; i < count; i++)
        map->pixels[i] = overdraw[i] ? color_of(&ramp, overdraw[i]) : ZP_THEME_PAPER;
    return map;
}
