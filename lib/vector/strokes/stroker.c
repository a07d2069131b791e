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

/* Hidden parts that overlap are kept as one, since a line behind slivers has thousands. */
bool zp_add_line_part(zp_stroker *stroker, zp_line_part part, zp_error *error)
{
    while (part.color == 0 && stroker->line_parts.count > 0) {
        const zp_line_part *last = &stroker->line_parts.items[stroker->line_parts.count - 1];
        if (last->color != 0 || last->start > part.end || part.start > last->end)
            break;
        part = (zp_line_part){fmin(part.start, last->start), fmax(part.end, last->end), 0};
        stroker->line_parts.count--;
    }
    return ZP_PUSH(stroker->line_parts, part, error);
}

static int by_start(const void *left, const void *right)
{
    const zp_interval *a = left, *b = right;
    return ZP_COMPARE(a->start, b->start);
}

void zp_sort_intervals(zp_interval *intervals, size_t count)
{
    if (count > 1)
        qsort(intervals, count, sizeof *intervals, by_start);
}

zp_visible_segment zp_part_of_segment(const zp_visible_segment *whole, double start, double end)
{
    const double rise = whole->to_nearness - whole->from_nearness;
    zp_visible_segment part = *whole;
    part.from = zp_between(whole->from, whole->to, start);
    part.to = end < 1 ? zp_between(whole->from, whole->to, end) : whole->to;
    part.from_nearness = whole->from_nearness + rise * start;
    part.to_nearness = whole->from_nearness + rise * end;
    return part;
}

zp_visible_segment zp_visible_part(const zp_screen_line *line, double start, double end,
                                   zp_color color)
{
    const double width = line->style.width;
    const zp_visible_segment whole = {
        .item = {.kind = ZP_ITEM_STROKE, .color = color, .size = (float)width},
        .from = line->from,
        .to = line->to,
        .reach = {width / 2, width / 2},
        .from_nearness = line->from_nearness,
        .to_nearness = line->to_nearness,
        .of_faces = line->of_faces && (color == line->style.color || color == 0),
        .is_outline = line->role.outline,
    };
    return zp_part_of_segment(&whole, start, end);
}
