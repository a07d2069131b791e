/* Arithmetic on 0xAARRGGBB, rounded as Cairo rounds it. */
#ifndef ZP_CORE_BASE_COLOR_H
#define ZP_CORE_BASE_COLOR_H

#include <zpaint/base.h>

enum { ZP_BLUE_SHIFT = 0, ZP_GREEN_SHIFT = 8, ZP_RED_SHIFT = 16, ZP_ALPHA_SHIFT = 24 };

#define ZP_WHITE 0xffffffffu

static inline uint32_t zp_channel(uint32_t color, int shift)
{
    return color >> shift & 0xff;
}

/* From 0 to 1. */
static inline double zp_normalized_channel(uint32_t color, int shift)
{
    return zp_channel(color, shift) / 255.0;
}

/* A missing colour will come from the palette, which is opaque. */
static inline bool zp_color_is_opaque(zp_color color)
{
    return color == 0 || zp_channel(color, ZP_ALPHA_SHIFT) == 0xff;
}

/* All four channels times `factor` / 255, two at a time. */
static inline uint32_t zp_pixel_scale(uint32_t pixel, uint32_t factor)
{
    const uint32_t pair = 0x00ff00ff, half = 0x00800080;
    const uint32_t low = (pixel & pair) * factor + half, high = (pixel >> 8 & pair) * factor + half;
    return ((low + (low >> 8 & pair)) >> 8 & pair) | ((high + (high >> 8 & pair)) & ~pair);
}

static inline uint32_t zp_premultiply(zp_color color)
{
    return zp_pixel_scale(color | 0xff000000, zp_channel(color, ZP_ALPHA_SHIFT));
}

/* Porter and Duff's "over", on premultiplied pixels. */
static inline uint32_t zp_pixel_over(uint32_t above, uint32_t below)
{
    return above + zp_pixel_scale(below, 0xff - zp_channel(above, ZP_ALPHA_SHIFT));
}

zp_color zp_unpremultiply(uint32_t pixel);

/* Reads #rgb, #rrggbb or #rrggbbaa. */
bool zp_color_parse(const char *text, zp_color *color);
/* An endless series whose neighbours differ, also for colour-blind readers. */
zp_color zp_palette_color(size_t index);

#endif
