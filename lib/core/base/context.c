#include "core/base/context.h"

#include "core/base/color.h"
#include "core/base/error.h"
#include "core/base/image.h"

cairo_font_options_t *zp_unhinted_font_options(void)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    return options;
}

void zp_set_color(cairo_t *cr, zp_color color)
{
    cairo_set_source_rgba(cr, zp_normalized_channel(color, ZP_RED_SHIFT),
                          zp_normalized_channel(color, ZP_GREEN_SHIFT),
                          zp_normalized_channel(color, ZP_BLUE_SHIFT),
                          zp_normalized_channel(color, ZP_ALPHA_SHIFT));
}

void zp_fill_area(cairo_t *cr, zp_area area, zp_color color)
{
    zp_set_color(cr, color);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_fill(cr);
}

void zp_draw_frame(cairo_t *cr, zp_area area, double thickness, zp_color color)
{
    cairo_save(cr);
    zp_set_color(cr, color);
    cairo_set_line_width(cr, thickness);
    cairo_rectangle(cr, area.x - thickness / 2, area.y - thickness / 2, area.width + thickness,
                    area.height + thickness);
    cairo_stroke(cr);
    cairo_restore(cr);
}

cairo_surface_t *zp_image_surface(const zp_image *image)
{
    if (!zp_check_image(image, NULL))
        return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, -1, -1); /* holds the error */
    return cairo_image_surface_create_for_data((unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32,
                                               image->width, image->height,
                                               (int)(image->stride * sizeof *image->pixels));
}

void zp_draw_surface(cairo_t *cr, cairo_surface_t *surface, zp_area area)
{
    if (cairo_surface_status(surface)) {
        /* This passes the error on to `cr`. cairo_set_source_surface would leak the pattern. */
        cairo_pattern_t *failed = cairo_pattern_create_for_surface(surface);
        cairo_set_source(cr, failed);
        cairo_pattern_destroy(failed);
        cairo_surface_destroy(surface);
        return;
    }
    const int width = cairo_image_surface_get_width(surface);
    const int height = cairo_image_surface_get_height(surface);
    cairo_save(cr);
    cairo_translate(cr, area.x, area.y);
    cairo_scale(cr, area.width / width, area.height / height);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             area.width < width ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_clip(cr);
    cairo_paint(cr); /* in an SVG a fill would be a pattern, whose size viewers round */
    cairo_restore(cr);
    /* A vector surface that still needs the pixels copies them now. */
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
}

void zp_draw_image(cairo_t *cr, const zp_image *image, zp_area area)
{
    zp_draw_surface(cr, zp_image_surface(image), area);
}

cairo_t *zp_image_context(const zp_image *image)
{
    cairo_surface_t *surface = zp_image_surface(image);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cr;
}

bool zp_cairo_check(cairo_t *cr, zp_error *error)
{
    if (!ZP_GIVEN(cr, error))
        return false;
    const cairo_status_t status = cairo_status(cr);
    if (status == CAIRO_STATUS_NO_MEMORY)
        return ZP_OUT_OF_MEMORY(error);
    if (status == ZP_CAIRO_STATUS_NO_PANGO)
        return ZP_FAIL(error, ZP_ERROR_IO,
                       "cannot draw text: Pango 1.44 or later is not installed");
    return status == CAIRO_STATUS_SUCCESS ||
           ZP_FAIL(error, ZP_ERROR_IO, "cannot draw: %s", cairo_status_to_string(status));
}
