/* The marks that lessons put on their pictures, and the colours of those. */
#include "core/base/image.h"
#include "core/base/vec2.h"
#include "core/view/paint.h"
#include "present/lessons/slide.h"

/* From 0 to 1, over a few texels. */
static double mean_channel(const zp_image *texture, int shift)
{
    enum { SIDE = 7 };
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum += zp_channel(
                *zp_image_at(texture, x * texture->width / SIDE, y * texture->height / SIDE),
                shift);
    return sum / (SIDE * SIDE * 255);
}

zp_color zp_polygon_swatch(const zp_view *view, uint32_t polygon)
{
    zp_color color;
    if (zp_shape_color(view, polygon, &color))
        return zp_with_alpha(color, 1);
    zp_paint paint;
    zp_paint_triangle(view, polygon, 0, &paint);

    double channels[3];
    for (int i = 0; i < 3; i++) {
        const double sum =
            paint.colors[0].channel[i] + paint.colors[1].channel[i] + paint.colors[2].channel[i];
        channels[i] = sum / (3 * 255) * (paint.texture ? mean_channel(paint.texture, 8 * i) : 1);
    }
    return zp_color_rgba(channels[2], channels[1], channels[0], 1);
}

/* From the nearest colour that a polygon has. A large scene is sampled. */
static double distance_from_scene(const zp_view *view, zp_color color)
{
    enum { SAMPLES = 500 };
    double least = INFINITY;
    for (uint32_t i = 0; i < view->polygon_count; i += 1 + view->polygon_count / SAMPLES) {
        const zp_color swatch = zp_polygon_swatch(view, i);
        double sum = 0;
        for (int shift = 0; shift < ZP_ALPHA_SHIFT; shift += 8)
            sum += pow((double)zp_channel(swatch, shift) - zp_channel(color, shift), 2);
        least = fmin(least, sqrt(sum));
    }
    return least;
}

enum { CHOICES = 4 };

/* The first that is far enough, so that most scenes get the same; or else the farthest. */
static zp_color choose_color(const zp_view *view, const zp_color choices[CHOICES])
{
    const double enough = 60;
    zp_color best = choices[0];
    double farthest = -1;
    for (int i = 0; i < CHOICES && farthest < enough; i++) {
        const double distance = distance_from_scene(view, choices[i]);
        best = distance > farthest ? choices[i] : best;
        farthest = fmax(distance, farthest);
    }
    return best;
}

zp_mark_colors zp_choose_mark_colors(const zp_view *view)
{
    static const zp_color light[CHOICES] = {0xffb4f8a8, 0xffa5f3fc, 0xffffc8f0, 0xffffff80};
    static const zp_color dark[CHOICES] = {0xff5a189a, 0xff7f1030, 0xff0b4f4a, 0xff1020b0};
    return (zp_mark_colors){choose_color(view, light), choose_color(view, dark)};
}

void zp_draw_verdict(const zp_slide *slide, zp_vec2 center, bool passed)
{
    cairo_t *cr = slide->cr;
    const zp_color contrast = passed ? ZP_THEME_INK : ZP_THEME_PAPER;
    zp_trace_circle(cr, center, 11.5);
    zp_fill_and_stroke(cr, zp_verdict_color(slide, passed), 1.5, contrast);
    if (passed) {
        cairo_move_to(cr, center.x - 5.5, center.y);
        cairo_rel_line_to(cr, 4, 4.5);
        cairo_rel_line_to(cr, 7, -9);
    }
    for (int slant = -1; !passed && slant <= 1; slant += 2) {
        cairo_move_to(cr, center.x - 4.5, center.y - 4.5 * slant);
        cairo_rel_line_to(cr, 9, 9 * slant);
    }
    zp_stroke(cr, 2.2, contrast, false);
}

void zp_draw_vector(cairo_t *cr, zp_vec2 from, zp_vec2 to, const char *name)
{
    const zp_vec2 along = zp_direction_2d(zp_sub_2d(to, from));
    zp_stroke_line(cr, from, to, 7, 0, ZP_THEME_PAPER);
    zp_draw_arrow(cr, from, to, ZP_THEME_INK);
    zp_write_on_paper(cr, name, to.x + 15 * along.x, to.y + 15 * along.y,
                      (zp_text_style){.size = 19, .bold = true, .align = ZP_ALIGN_CENTER});
}

void zp_stroke_with_rim(cairo_t *cr, double width, zp_color color)
{
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, width + 2);
    zp_set_color(cr, ZP_THEME_INK);
    cairo_stroke_preserve(cr);
    zp_stroke(cr, width, color, false);
}

void zp_draw_edge_on(cairo_t *cr, zp_vec2 from, zp_vec2 to, zp_color color)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    zp_stroke_with_rim(cr, 6, color);
}

void zp_mark_scan_line(const zp_slide *slide, int y)
{
    const zp_color color = slide->lesson->marks.dark;
    zp_fill_area(slide->cr, (zp_area){0, y - 2, ZP_PANE_WIDTH, 5},
                 zp_with_alpha(ZP_THEME_PAPER, 0.8));
    zp_fill_area(slide->cr, (zp_area){0, y - 1, ZP_PANE_WIDTH, 3}, color);
    zp_add_key(slide, color, "the scan line");
    zp_say(slide, "Scan line %d of %d is marked across it.", y + 1, ZP_PANE_HEIGHT);
}
