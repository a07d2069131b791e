/* A range of colours: the least and the most of each channel. It holds every blend of the colours
 * that were put in, which is how anti-aliasing is forgiven. */
#ifndef ZP_ANALYSIS_GRADE_COLOR_BOX_H
#define ZP_ANALYSIS_GRADE_COLOR_BOX_H

#include <stdlib.h>

#include "core/base/color.h"
#include "core/base/vec.h"

typedef enum zp_pixel_feature {
    ZP_NEAR_SEAM = 1 << 0,     /* where two faces of one surface meet */
    ZP_NEAR_CROSSING = 1 << 1, /* where two faces pass through each other, clear of their edges */
} zp_pixel_feature;

/* Channel i is the byte at shift 8 * i. */
typedef struct zp_color_box {
    uint8_t low[3], high[3];
    bool background;  /* it also holds the background, whichever that is */
    uint8_t features; /* of the pixel that it belongs to: a set of zp_pixel_feature */
} zp_color_box;

#define ZP_EMPTY_COLOR_BOX ((zp_color_box){.low = {255, 255, 255}})
#define ZP_BACKGROUND_BOX ((zp_color_box){.low = {255, 255, 255}, .background = true})

static inline zp_color_box zp_color_box_of(uint32_t color)
{
    zp_color_box box = {0};
    for (int c = 0; c < 3; c++)
        box.low[c] = box.high[c] = (uint8_t)zp_channel(color, 8 * c);
    return box;
}

static inline void zp_color_box_include(zp_color_box *box, const zp_color_box *other)
{
    for (int c = 0; c < 3; c++) {
        box->low[c] = ZP_MIN(box->low[c], other->low[c]);
        box->high[c] = ZP_MAX(box->high[c], other->high[c]);
    }
    box->background |= other->background;
    box->features |= other->features;
}

/* The box once the background is known. */
static inline zp_color_box zp_color_box_over(zp_color_box box, const zp_color_box *background)
{
    if (box.background)
        zp_color_box_include(&box, background);
    return box;
}

/* How far one channel of a colour is above the box, or below it if negative. */
static inline int zp_channel_excess(const zp_color_box *box, uint32_t color, int c)
{
    const int value = (int)zp_channel(color, 8 * c);
    return ZP_MAX(value - box->high[c], 0) - ZP_MAX(box->low[c] - value, 0);
}

/* In the channel that is farthest outside the box. */
static inline int zp_color_excess(const zp_color_box *box, uint32_t color)
{
    int excess = 0;
    for (int c = 0; c < 3; c++)
        excess = ZP_MAX(excess, abs(zp_channel_excess(box, color, c)));
    return excess;
}

static inline int zp_color_distance(uint32_t a, uint32_t b)
{
    const zp_color_box box = zp_color_box_of(a);
    return zp_color_excess(&box, b);
}

enum { ZP_SMOOTH_ROUGHNESS = 2 }; /* what rounding gives a gradient */

/* The second difference of three pixels in a row, which is 0 across a flat or smoothly shaded face.
 */
static inline int zp_roughness(uint32_t before, uint32_t own, uint32_t after)
{
    int most = 0;
    for (int shift = 0; shift < ZP_ALPHA_SHIFT; shift += 8)
        most = ZP_MAX(most, abs((int)(zp_channel(before, shift) + zp_channel(after, shift)) -
                                2 * (int)zp_channel(own, shift)));
    return most;
}

#endif
