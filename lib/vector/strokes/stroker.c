#include "vector/strokes/stroker.h"

#include "core/base/color.h"
#include "vector/drawing/cell_color.h"

zp_color zp_stroke_color(zp_stroker *stroker, const zp_cell *cell, uint32_t layers, zp_color color,
                         zp_vec2 point)
{
    const zp_visible_set *visible = stroker->visible;
    const zp_premultiplied glass = zp_layers_color(visible, cell, 0, layers, point);
    if (glass.channel[ZP_ALPHA] >= 255 * (1 - ZP_MIN_TRANSMITTANCE))
        return 0;
    if (visible->desc.flatten && !zp_color_is_opaque(color)) {
        stroker->drawing->info.laid_on_white |=
            layers == cell->layer_count && !zp_color_is_opaque(visible->view.desc.background);
        const zp_premultiplied behind = zp_cell_color(visible, cell, layers, point);
        return zp_straight_color(
            zp_composite_over(glass, zp_composite_over(zp_premultiplied_of(color), behind)));
    }
    /* The fill under it has the glass in it already, so its own alpha stays as it is. */
    const zp_color filtered =
        zp_straight_color(zp_composite_over(glass, zp_premultiplied_of(color | 0xff000000)));
    return filtered & (color | 0xffffff);
}

zp_visible_segment zp_visible_part(const zp_screen_line *line, double start, double end,
                                   zp_color color)
{
    return (zp_visible_segment){
        .item = {.kind = ZP_ITEM_STROKE, .color = color, .size = line->width},
        .from = zp_between(line->from, line->to, start),
        .to = end < 1 ? zp_between(line->from, line->to, end) : line->to,
        .reach = {line->width / 2, line->width / 2},
        .from_nearness = zp_line_nearness(line, start),
        .to_nearness = zp_line_nearness(line, end),
    };
}
