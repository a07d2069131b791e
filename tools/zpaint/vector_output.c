#include "vector_output.h"

#include "core/base/context.h"
#include "core/base/image.h"
#include "multiview_sheet.h"
#include "outputs.h"
#include "present/figure/text.h"
#include "present/write/format.h"
#include "terminal.h"

bool wants_paths(const command_options *options)
{
    return zp_format_is_vector(options->format) || options->drawing.line_art;
}

static zp_drawing *create_drawing(const command_options *options, const zp_renderer *renderer,
                                  const zp_view_desc *view, zp_error *error)
{
    zp_drawing_desc desc = options->drawing;
    desc.flatten = options->format == ZP_FORMAT_EPS;
    return wants_sheet(options) ? draw_sheet_in_paths(options, renderer, view, &desc, error)
                                : zp_drawing_create(renderer, view, &desc, error);
}

static bool save_as_pixels(const command_options *options, const zp_drawing *drawing,
                           zp_error *error)
{
    const zp_drawing_info info = zp_drawing_get_info(drawing);
    const zp_area area = options->crop ? info.bounds : (zp_area){0, 0, info.width, info.height};
    zp_image *image = zp_image_create((int)area.width, (int)area.height, error);
    if (!image)
        return false;
    zp_image_clear(image);
    cairo_t *cr = zp_image_context(image);
    cairo_translate(cr, -area.x, -area.y);
    bool ok = zp_drawing_draw(drawing, cr, error);
    cairo_destroy(cr);
    ok = ok && save_image(options, image, options->output, options->format, error);
    zp_image_destroy(image);
    return ok;
}

bool render_paths(const command_options *options, const zp_renderer *renderer,
                  const zp_view_desc *view, zp_drawing_info *info, zp_error *error)
{
    zp_view_desc own = *view;
    /* A plotter would draw round the edge of a background. */
    if (options->drawing.line_art && options->view.background == 0 &&
        view->background == ZP_THEME_PAPER && zp_format_is_vector(options->format))
        own.background = ZP_TRANSPARENT;
    zp_drawing *drawing = create_drawing(options, renderer, &own, error);
    if (!drawing)
        return false;
    *info = zp_drawing_get_info(drawing);
    const zp_page_desc page = {options->format,
                               is_in_points(options, options->format) ? options->page_size
                                                                      : (zp_vec2){0, 0},
                               options->crop};
    const bool ok = zp_format_is_vector(options->format)
                        ? zp_drawing_save(drawing, options->output, &page, error)
                        : save_as_pixels(options, drawing, error);
    zp_drawing_destroy(drawing);
    if (ok && info->laid_on_white)
        print_warning("%s: EPS has no alpha, so what is translucent is laid on white",
                      options->output);
    return ok;
}

bool paint_vector_panel(cairo_t *cr, const void *user, zp_error *error)
{
    const vector_panel *panel = user;
    zp_drawing *drawing = create_drawing(panel->options, panel->renderer, panel->view, error);
    const bool ok = drawing && zp_drawing_draw(drawing, cr, error);
    zp_drawing_destroy(drawing);
    return ok;
}
