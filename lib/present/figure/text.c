/* Text that wraps, shrinks or is cut to fit. */
#include "present/figure/text.h"

#include "core/base/context.h"

#define BASELINE 1.0 /* font sizes below the top of a line */
#define SMALLEST_SHRINK 0.75

/* Draws the text too, unless `cr` is NULL. */
static zp_vec2 lay_out(cairo_t *cr, const char *text, zp_vec2 corner, double width,
                       const zp_text_style *style)
{
    if (!text || !*text || !(style->size > 0))
        return (zp_vec2){0, 0};
    zp_text_block block = {.text = text,
                           .family = style->monospace ? ZP_DEFAULT_FONT " Mono" : NULL,
                           .bold = style->bold,
                           .size = style->size,
                           .line_pitch = ZP_LINE_HEIGHT * style->size,
                           .align = style->align,
                           .max_lines = ZP_MAX(style->max_lines, 1)};
    if (style->shrink && width > 0) {
        const double room = width * block.max_lines,
                     needed = zp_typeset(NULL, &block, corner).width;
        if (needed > room)
            block.size *= fmax(0.99 * room / needed, SMALLEST_SHRINK);
    }
    block.width = fmax(width, 0);
    const zp_vec2 origin = {corner.x + block.width * (int)style->align / 2,
                            corner.y + BASELINE * style->size};
    const zp_text_metrics metrics = zp_typeset(cr, &block, origin);
    return (zp_vec2){metrics.width, metrics.line_count * block.line_pitch};
}

double zp_draw_text(cairo_t *cr, const char *text, double x, double y, double width,
                    const zp_text_style *style)
{
    cairo_save(cr);
    zp_set_color(cr, style->color ? style->color : ZP_THEME_INK);
    const double height = lay_out(cr, text, (zp_vec2){x, y}, width, style).y;
    cairo_restore(cr);
    return height;
}

zp_vec2 zp_measure_text(cairo_t *cr, const char *text, double width, const zp_text_style *style)
{
    (void)cr;
    return lay_out(NULL, text, (zp_vec2){0, 0}, width, style);
}

void zp_preload_fonts(void)
{
    lay_out(NULL, "z", (zp_vec2){0, 0}, 0, &(zp_text_style){.size = 10});
}
