/* Legends and colour bars. */
#include <math.h>

#include "core/base/context.h"
#include "core/base/memory.h"
#include "core/base/vec.h"
#include "present/figure/legend.h"
#include "present/figure/text.h"
#include "present/text/numbers.h"

enum { RAMP_BLOCKS = 128 };

double zp_draw_legend(cairo_t *cr, const zp_legend_key *keys, size_t count, double x, double y,
                      double width, double font_size)
{
    const zp_text_style style = {.size = font_size, .color = ZP_THEME_MUTED};
    const double swatch = round(0.9 * font_size), indent = 1.35 * font_size;
    const double row_height = ceil(ZP_LINE_HEIGHT * font_size);
    zp_vec2 at = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const double key_width = indent + zp_measure_text(cr, keys[i].label, 0, &style).x;
        if (at.x > 0 && at.x + key_width > width)
            at = (zp_vec2){0, at.y + row_height};
        const zp_area box = {round(x + at.x), round(y + at.y + 0.2 * font_size), swatch, swatch};
        zp_fill_area(cr, box, keys[i].color);
        zp_draw_frame(cr, box, 1, ZP_THEME_RULE);
        zp_draw_text(cr, keys[i].label, x + at.x + indent, y + at.y, width - indent, &style);
        at.x += key_width + 1.5 * font_size;
    }
    return count ? at.y + row_height : 0;
}

zp_color zp_ramp_color(double position)
{
    /* Violet through blue and green to yellow. */
    static const zp_vec3 stops[] = {{0.22, 0.06, 0.36},
                                    {0.22, 0.32, 0.56},
                                    {0.12, 0.56, 0.56},
                                    {0.38, 0.78, 0.38},
                                    {0.98, 0.90, 0.18}};
    const size_t spans = ZP_COUNT_OF(stops) - 1;
    const double along = (position > 0 ? fmin(position, 1) : 0) * (double)spans;
    const size_t span = ZP_MIN((size_t)along, spans - 1);
    const zp_vec3 color = zp_lerp(stops[span], stops[span + 1], along - (double)span);
    return zp_color_rgba(color.x, color.y, color.z, 1);
}

/* The smallest of 1, 2 and 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
    const double power = pow(10, floor(log10(least))), ratio = least / power;
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

static void draw_ramp(cairo_t *cr, const zp_color_bar *bar, zp_area area)
{
    const int blocks = bar->steps > 0 ? ZP_MIN(bar->steps, RAMP_BLOCKS) : RAMP_BLOCKS;
    /* Each block runs on under the next ones, so that no seam shows. */
    for (int i = 0; i < blocks; i++) {
        const double start = round(area.width * i / blocks);
        zp_fill_area(cr, (zp_area){area.x + start, area.y, area.width - start, area.height},
                     zp_ramp_color(blocks > 1 ? i / (blocks - 1.0) : 0));
    }
}

static void draw_ticks(cairo_t *cr, const zp_color_bar *bar, zp_area area, double font_size)
{
    const zp_text_style style = {.size = font_size, .align = ZP_ALIGN_CENTER};
    const double low = fmin(bar->from, bar->to), high = fmax(bar->from, bar->to);
    if (!(high > low) || !isfinite(high - low)) {
        const double step = low == floor(low) || !isfinite(low) ? 1 : fabs(low) / 100;
        zp_draw_text(cr, zp_tick_text(low, step).text, area.x, area.y, area.width, &style);
        return;
    }
    const double widest = fmax(fabs(low), high), finest = bar->steps ? 1 : (high - low) / 10;
    const double spacing =
        zp_measure_text(cr, zp_tick_text(widest, finest).text, 0, &style).x + 1.5 * font_size;
    const double step = round_step(fmax((high - low) * spacing / area.width, finest));
    const double inset = bar->steps ? area.width / bar->steps / 2 : 0;
    const double first = ceil(low / step);
    for (int i = 0; i <= area.width && (first + i) * step <= high; i++) {
        const double value = (first + i) * step;
        const double share = (value - bar->from) / (bar->to - bar->from);
        const double x = round(area.x + inset + share * (area.width - 2 * inset));
        zp_fill_area(cr, (zp_area){x, area.y, 1, round(0.25 * font_size)}, ZP_THEME_INK);
        zp_draw_text(cr, zp_tick_text(value, step).text, x, area.y + 0.2 * font_size, 0, &style);
    }
}

double zp_draw_color_bar(cairo_t *cr, const zp_color_bar *bar, double x, double y, double width,
                         double font_size)
{
    const zp_text_style style = {.size = font_size, .color = ZP_THEME_MUTED, .shrink = true};
    const double top =
        round(y + zp_draw_text(cr, bar->label, x, y, width, &style) + 0.2 * font_size);
    const zp_area ramp = {x, top, round(width), round(font_size)};
    draw_ramp(cr, bar, ramp);
    draw_ticks(cr, bar, (zp_area){x, top + ramp.height, ramp.width, 0}, font_size);
    return top + ramp.height + 1.5 * font_size - y;
}
