#include "core/base/color.h"

#include <string.h>

#include "core/base/memory.h"
#include "core/base/vec.h"

/* Clear black would read as "no colour"; with no alpha, any other channels look the same. */
static zp_color never_zero(zp_color color)
{
    return color ? color : ZP_TRANSPARENT;
}

static uint32_t to_byte(double channel)
{
    return channel > 0 ? (uint32_t)(ZP_MIN(channel, 1.0) * 255 + 0.5) : 0;
}

zp_color zp_color_rgba(double red, double green, double blue, double alpha)
{
    return never_zero(to_byte(alpha) << ZP_ALPHA_SHIFT | to_byte(red) << ZP_RED_SHIFT |
                      to_byte(green) << ZP_GREEN_SHIFT | to_byte(blue));
}

bool zp_color_parse(const char *text, zp_color *color)
{
    if (!text || *text++ != '#')
        return false;
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 3 && digits != 6 && digits != 8))
        return false;

    uint32_t value = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 3)
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    *color = never_zero(digits == 8 ? value >> 8 | value << ZP_ALPHA_SHIFT : value | 0xff000000);
    return true;
}

zp_color zp_unpremultiply(uint32_t pixel)
{
    const uint32_t alpha = zp_channel(pixel, ZP_ALPHA_SHIFT);
    zp_color color = alpha << ZP_ALPHA_SHIFT;
    for (int shift = 0; alpha && shift < ZP_ALPHA_SHIFT; shift += 8)
        color |= ZP_MIN((zp_channel(pixel, shift) * 255 + alpha / 2) / alpha, 255) << shift;
    return color;
}

/* The seven hues of Okabe and Ito's colour-blind-safe set, then lighter and darker rounds. */
zp_color zp_palette_color(size_t index)
{
    static const zp_color hues[] = {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                    0x0072b2, 0xf0e442, 0xd55e00};
    static const int tints[] = {0, 90, -60, 45, -30, 130, -90, 20, -45, 68, -15};
    const zp_color hue = hues[index % ZP_COUNT_OF(hues)];
    const int tint = tints[index / ZP_COUNT_OF(hues) % ZP_COUNT_OF(tints)];
    const uint32_t amount = (uint32_t)abs(tint);
    const uint32_t towards = tint > 0 ? zp_pixel_scale(0xffffff, amount) : 0;
    return 0xff000000 | (zp_pixel_scale(hue, 255 - amount) + towards);
}
