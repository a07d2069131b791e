/* Heat maps of a zp_target's arrays. `bar` gets the scale. */
#ifndef ZP_PRESENT_FIGURE_HEAT_MAP_H
#define ZP_PRESENT_FIGURE_HEAT_MAP_H

#include <zpaint/base.h>

#include "present/figure/legend.h"

zp_image *zp_depth_map(const float *depths, int width, int height, zp_color_bar *bar,
                       zp_error *error);
zp_image *zp_overdraw_map(const uint16_t *overdraw, int width, int height, zp_color_bar *bar,
                          zp_error *error);

#endif
