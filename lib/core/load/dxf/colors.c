/* DXF's colours: an index or a true colour, and a transparency. */
#include "core/base/color.h"
#include "core/load/dxf/dxf.h"

enum { BY_BLOCK = 0, FIRST_HUE = 10, FIRST_GREY = 250, BY_LAYER = 256 };

/* The AutoCAD Color Index. Number 7 is black or white, whichever shows, and so is no colour. */
static zp_color indexed_color(int32_t index)
{
    static const zp_color named[FIRST_HUE] = {0,          0xffff0000, 0xffffff00, 0xff00ff00,
                                              0xff00ffff, 0xff0000ff, 0xffff00ff, 0,
                                              0xff808080, 0xffc0c0c0};
    if (index < FIRST_HUE)
        return named[index];
    if (index >= FIRST_GREY) {
        const double grey = 0.2 + 0.16 * (index - FIRST_GREY);
        return zp_color_rgba(grey, grey, grey, 1);
    }
    /* 24 hues, each in five shades, each of those strong and then pale. */
    static const double shades[] = {1, 0.8, 0.6, 0.5, 0.3};
    const int32_t hue = index / 10 - 1;
    const double value = shades[index % 10 / 2], saturation = index % 2 ? 0.5 : 1;
    double rgb[3];
    for (int i = 0; i < 3; i++) {
        const double from_primary = fabs(remainder(hue - 8 * i, 24));
        rgb[i] = value * (1 - saturation * fmax(0, fmin(from_primary / 4 - 1, 1)));
    }
    return zp_color_rgba(rgb[0], rgb[1], rgb[2], 1);
}

static uint32_t alpha_of(zp_color color)
{
    return color ? zp_channel(color, ZP_ALPHA_SHIFT) : 0xff;
}

zp_color zp_dxf_color(const zp_dxf_group *record, zp_color by_layer, zp_color by_block)
{
    enum { TRANSPARENCY = 440, LAYER_TRANSPARENCY = 1071, ALPHA_BY_BLOCK = 1, ALPHA_GIVEN = 2 };
    /* A layer that is turned off has its index negated. */
    const int32_t index = abs(zp_dxf_integer(record, ZP_DXF_COLOR_INDEX, BY_LAYER));
    const zp_color color = zp_dxf_find(record, ZP_DXF_TRUE_COLOR)
                               ? (zp_color)zp_dxf_integer(record, ZP_DXF_TRUE_COLOR, 0) | 0xff000000
                           : index == BY_BLOCK ? by_block
                           : index >= BY_LAYER ? by_layer
                                               : indexed_color(index);
    const int32_t transparency =
        zp_dxf_integer(record, zp_dxf_is(record, "LAYER") ? LAYER_TRANSPARENCY : TRANSPARENCY, 0);
    const uint32_t kind = (uint32_t)transparency >> 24;
    const uint32_t alpha = kind == ALPHA_GIVEN      ? (uint32_t)transparency & 0xff
                           : kind == ALPHA_BY_BLOCK ? alpha_of(by_block)
                                                    : alpha_of(by_layer);
    if (!color && alpha == 0xff)
        return 0;
    return zp_color_faded((color ? color : zp_palette_color(0)) | 0xff000000, alpha / 255.0);
}
