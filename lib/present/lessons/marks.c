/* Text, lines, hatching and outlines. */
#include "core/base/context.h"
#include "present/lessons/slide.h"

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

void zp_stroke_with(cairo_t *cr, double width, zp_color color, bool dashed)
{
    const double dashes[] = {3 + 2 * width, 2 + 2 * width};
    cairo_save(cr);
    cairo_set_dash(cr, dashes, dashed ? 2 : 0, 0);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, width);
    zp_set_color(cr, color);
    cairo_stroke(cr);
    cairo_restore(cr);
}

void zp_draw_segment(cairo_t *cr, zp_vec2 from, zp_vec2 to, double width, zp_color color)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    zp_stroke_with(cr, width, color, false);
}

void zp_draw_dot(cairo_t *cr, zp_vec2 center, double radius, zp_color color)
{
    cairo_arc(cr, center.x, center.y, radius, 0, 2 * M_PI);
    zp_set_color(cr, color);
    cairo_fill(cr);
}

void zp_draw_arrow(cairo_t *cr, zp_vec2 from, zp_vec2 to, zp_color color)
{
    const double angle = atan2(to.y - from.y, to.x - from.x), barb = 12, spread = 0.45;
    zp_draw_segment(cr, from, to, 3, color);
    cairo_move_to(cr, to.x - barb * cos(angle - spread), to.y - barb * sin(angle - spread));
    cairo_line_to(cr, to.x, to.y);
    cairo_line_to(cr, to.x - barb * cos(angle + spread), to.y - barb * sin(angle + spread));
    zp_stroke_with(cr, 3, color, false);
}

void zp_draw_eye(cairo_t *cr, zp_vec2 center)
{
    cairo_move_to(cr, center.x - 15, center.y);
    cairo_rel_curve_to(cr, 9, -12, 21, -12, 30, 0);
    cairo_rel_curve_to(cr, -9, 12, -21, 12, -30, 0);
    cairo_close_path(cr);
    zp_set_color(cr, ZP_THEME_PAPER);
    cairo_fill_preserve(cr);
    zp_stroke_with(cr, 2, ZP_THEME_INK, false);
    zp_draw_dot(cr, center, 5, ZP_THEME_INK);
}

void zp_hatch(cairo_t *cr, zp_color color)
{
    enum { PERIOD = 9 };
    cairo_save(cr);
    cairo_clip(cr);
    zp_fill_area(cr, (zp_area){0, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT}, ZP_THEME_PAPER);
    for (int x = 0; x < ZP_PANE_WIDTH + ZP_PANE_HEIGHT; x += PERIOD) {
        cairo_move_to(cr, x + PERIOD, -PERIOD);
        cairo_line_to(cr, x - ZP_PANE_HEIGHT - PERIOD, ZP_PANE_HEIGHT + PERIOD);
    }
    zp_stroke_with(cr, 4, color, false);
    cairo_restore(cr);
}

zp_color zp_with_alpha(zp_color color, double alpha)
{
    return (color & 0xffffff) | (uint32_t)lround(255 * alpha) << ZP_ALPHA_SHIFT;
}

void zp_trace_piece(cairo_t *cr, const zp_draw_list *list, size_t piece)
{
    const zp_piece *own = &list->pieces.items[piece];
    const zp_vec2 *points = zp_piece_points(list, own);
    cairo_new_sub_path(cr);
    for (uint32_t i = 0; i < own->point_count; i++)
        cairo_line_to(cr, points[i].x, points[i].y);
    cairo_close_path(cr);
}

void zp_outline_piece(cairo_t *cr, const zp_draw_list *list, size_t piece)
{
    zp_trace_piece(cr, list, piece);
    zp_stroke_with(cr, 5, ZP_THEME_PAPER, false);
    zp_trace_piece(cr, list, piece);
    zp_stroke_with(cr, 2.5, ZP_THEME_INK, false);
}
