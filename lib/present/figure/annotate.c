#include "present/figure/annotate.h"

#include <math.h>

#include "core/base/color.h"

enum { LABEL_PADDING = 6 };

void zp_write(cairo_t *cr, const char *text, double x, double y, zp_text_style style)
{
    zp_draw_text(cr, text, x, y - style.size * ZP_LINE_HEIGHT / 2, 0, &style);
}

void zp_write_on_paper(cairo_t *cr, const char *text, double x, double y, zp_text_style style)
{
    const double width = zp_measure_text(cr, text, 0, &style).x,
                 left = x - width * (int)style.align / 2;
    zp_fill_area(cr, (zp_area){left - 1, y - style.size / 2, width + 2, style.size + 1},
                 ZP_THEME_PAPER);
    zp_write(cr, text, x, y, style);
}

void zp_write_upwards(cairo_t *cr, const char *text, double x, double y, double length,
                      const zp_text_style *style)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, -M_PI / 2);
    zp_draw_text(cr, text, 0, 0, length, style);
    cairo_restore(cr);
}

void zp_trace_circle(cairo_t *cr, zp_vec2 center, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, center.x, center.y, radius, 0, 2 * M_PI);
}

void zp_trace_polygon(cairo_t *cr, const zp_vec2 *points, size_t count)
{
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, points[i].x, points[i].y);
    cairo_close_path(cr);
}

static void stroke_preserve(cairo_t *cr, double width, zp_color color, double dash, double gap)
{
    cairo_save(cr);
    cairo_set_dash(cr, (double[]){dash, gap}, dash > 0 ? 2 : 0, 0);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, width);
    zp_set_color(cr, color);
    cairo_stroke_preserve(cr);
    cairo_restore(cr);
}

void zp_stroke(cairo_t *cr, double width, zp_color color, bool dashed)
{
    stroke_preserve(cr, width, color, dashed ? 3 + 2 * width : 0, 2 + 2 * width);
    cairo_new_path(cr);
}

void zp_stroke_with_halo(cairo_t *cr, double halo_width, double width, zp_color color)
{
    stroke_preserve(cr, halo_width, ZP_THEME_PAPER, 0, 0);
    zp_stroke(cr, width, color, false);
}

void zp_fill_and_stroke(cairo_t *cr, zp_color fill, double width, zp_color outline)
{
    zp_set_color(cr, fill);
    cairo_fill_preserve(cr);
    zp_stroke(cr, width, outline, false);
}

void zp_stroke_line(cairo_t *cr, zp_vec2 from, zp_vec2 to, double width, double dash,
                    zp_color color)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    stroke_preserve(cr, width, color, dash, dash);
    cairo_new_path(cr);
}

void zp_draw_dot(cairo_t *cr, zp_vec2 center, double radius, zp_color color)
{
    zp_trace_circle(cr, center, radius);
    zp_set_color(cr, color);
    cairo_fill(cr);
}

void zp_draw_arrow(cairo_t *cr, zp_vec2 from, zp_vec2 to, zp_color color)
{
    const double angle = atan2(to.y - from.y, to.x - from.x), barb = 12, spread = 0.45;
    zp_stroke_line(cr, from, to, 3, 0, color);
    cairo_move_to(cr, to.x - barb * cos(angle - spread), to.y - barb * sin(angle - spread));
    cairo_line_to(cr, to.x, to.y);
    cairo_line_to(cr, to.x - barb * cos(angle + spread), to.y - barb * sin(angle + spread));
    zp_stroke(cr, 3, color, false);
}

void zp_draw_eye(cairo_t *cr, zp_vec2 center)
{
    cairo_move_to(cr, center.x - 15, center.y);
    cairo_rel_curve_to(cr, 9, -12, 21, -12, 30, 0);
    cairo_rel_curve_to(cr, -9, 12, -21, 12, -30, 0);
    cairo_close_path(cr);
    zp_fill_and_stroke(cr, ZP_THEME_PAPER, 2, ZP_THEME_INK);
    zp_draw_dot(cr, center, 5, ZP_THEME_INK);
}

void zp_hatch(cairo_t *cr, zp_vec2 size, zp_color color)
{
    enum { PERIOD = 9 };
    cairo_save(cr);
    cairo_clip(cr);
    zp_fill_area(cr, (zp_area){0, 0, size.x, size.y}, ZP_THEME_PAPER);
    for (int x = 0; x < size.x + size.y; x += PERIOD) {
        cairo_move_to(cr, x + PERIOD, -PERIOD);
        cairo_line_to(cr, x - size.y - PERIOD, size.y + PERIOD);
    }
    zp_stroke(cr, 4, color, false);
    cairo_restore(cr);
}

zp_color zp_with_alpha(zp_color color, double alpha)
{
    return (color & 0xffffff) | (uint32_t)lround(255 * alpha) << ZP_ALPHA_SHIFT;
}

static const zp_text_style label_style = {
    .size = ZP_SMALL_TEXT, .bold = true, .align = ZP_ALIGN_CENTER};

zp_area zp_label_box(cairo_t *cr, const char *text, zp_vec2 center)
{
    const double width =
        fmax(ZP_LABEL_BOX_HEIGHT, zp_measure_text(cr, text, 0, &label_style).x + 2 * LABEL_PADDING);
    return (zp_area){center.x - width / 2, center.y - ZP_LABEL_BOX_HEIGHT / 2.0, width,
                     ZP_LABEL_BOX_HEIGHT};
}

void zp_draw_label(cairo_t *cr, zp_boxed_label label, zp_vec2 center)
{
    const zp_area box = zp_label_box(cr, label.text, center);
    const double radius = box.height / 2;
    const zp_color fill = label.fill ? label.fill : ZP_THEME_PAPER;
    const bool is_dark = zp_channel(fill, ZP_GREEN_SHIFT) < 0x90;
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.x + radius, center.y, radius, M_PI / 2, 3 * M_PI / 2);
    cairo_arc(cr, box.x + box.width - radius, center.y, radius, -M_PI / 2, M_PI / 2);
    cairo_close_path(cr);
    zp_set_color(cr, fill);
    cairo_fill_preserve(cr);

    zp_text_style style = label_style;
    style.color = is_dark ? ZP_THEME_PAPER : label.pending ? ZP_THEME_MUTED : ZP_THEME_INK;
    zp_stroke(cr, label.pending ? 1 : 1.5, style.color, label.pending);
    zp_write(cr, label.text, center.x, center.y, style);
}

void zp_draw_disc(cairo_t *cr, zp_vec2 center, double em, const char *text, zp_color color)
{
    const bool light =
        zp_channel(color, ZP_RED_SHIFT) + 2 * zp_channel(color, ZP_GREEN_SHIFT) > 3 * 135;
    zp_trace_circle(cr, center, 0.68 * em);
    zp_fill_and_stroke(cr, color, em / 14, ZP_THEME_INK);
    const zp_text_style style = {0.85 * em, light ? ZP_THEME_INK : ZP_THEME_PAPER, .bold = true,
                                 .align = ZP_ALIGN_CENTER};
    zp_draw_text(cr, text, center.x, center.y - 0.58 * em, 0, &style);
}

void zp_draw_tabbed_frame(cairo_t *cr, zp_area area, const char *text, double em)
{
    const double line = ceil(em / 14);
    zp_draw_frame(
        cr, (zp_area){area.x + line, area.y + line, area.width - 2 * line, area.height - 2 * line},
        line, ZP_THEME_INK);
    if (!text)
        return;
    zp_fill_area(cr, (zp_area){area.x, area.y, em, round(1.2 * em)}, ZP_THEME_INK);
    const zp_text_style style = {em, ZP_THEME_PAPER, .bold = true, .align = ZP_ALIGN_CENTER};
    zp_draw_text(cr, text, area.x + em / 2, area.y, 0, &style);
}
