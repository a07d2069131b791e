/* What follows from several options together. */
#include <math.h>
#include <string.h>

#include "command.h"
#include "compare_figure.h"
#include "core/base/simd.h"
#include "core/view/line_styles.h"
#include "multiview_sheet.h"
#include "names.h"
#include "option_table.h"
#include "outputs.h"
#include "present/write/format.h"
#include "terminal.h"
#include "text.h"
#include "turntable.h"
#include "used_files.h"

static const double points_per_inch = 72, print_dpi = 300;
static const double paper_line_width = 0.6, paper_font_size = 9; /* points */

static bool check_choices(const command_options *options, zp_error *error)
{
    const command *chosen = options->command;
    const zp_view_desc *view = &options->view;
    if (chosen->scenes == REQUIRED && options->scene_count == 0)
        return USAGE_ERROR(error, "%s needs a scene: a file, or a demo such as demo:cycle",
                           chosen->name);
    if (chosen->scenes == NOT_TAKEN && options->scene_count > 0)
        return USAGE_ERROR(error, "%s takes no scene, but got '%s'", chosen->name,
                           options->scenes[0]);
    if (options->backends.count > 1 && !chosen->many_backends)
        return USAGE_ERROR(error, "%s takes one back end; compare shows several", chosen->name);
    if (options->size.physical && (options->lab.screen_space || options->lab.y_down ||
                                   chosen->id & (FOR_GRADE | FOR_EXPORT | FOR_EXERCISE)))
        return USAGE_ERROR(error, "--size must be in pixels here, as in 640x480");
    if (view->camera.fov > 0 && view->camera.ortho_height > 0)
        return USAGE_ERROR(error, "--fov asks for perspective and --ortho for a parallel view; "
                                  "give only one");
    if (view->camera.far > 0 && view->camera.far <= view->camera.near)
        return USAGE_ERROR(error, "--far must be beyond --near");
    if (options->drawing.crease_angle > 0 && !options->drawing.line_art)
        return USAGE_ERROR(error, "--crease-angle needs --line-art");
    if (options->explain.views > 0 && !options->explain.worst_view && chosen->id != FOR_SWEEP)
        return USAGE_ERROR(error, "--views needs --worst-view");
    if (!zp_simd_available(view->simd))
        return USAGE_ERROR(error, "--simd: this CPU does not have %s", zp_simd_name(view->simd));
    return true;
}

static bool resolve_screen_space(command_options *options, zp_error *error)
{
    lab_options *lab = &options->lab;
    lab->screen_space |= lab->y_down && options->command->id != FOR_EXPORT;
    if (!lab->screen_space)
        return true;
    const char *cameras = "eye|target|up|fov|ortho|near|far|rotate|from|worst-view|frames", *name;
    for (size_t i = 0; (name = choice_at(cameras, i)); i++)
        if (typed_value(options, name))
            return USAGE_ERROR(error, "screen space fixes the camera, so --%s cannot be given",
                               name);
    if (options->view.samples == 0)
        options->view.samples = 1;
    return true;
}

static bool resolve_format(command_options *options, zp_error *error)
{
    const command *chosen = options->command;
    if (!options->output && options->format)
        return USAGE_ERROR(error, "--format needs -o FILE, or -o - for standard output");
    if (!options->output)
        return chosen->output != REQUIRED ||
               USAGE_ERROR(error, "%s needs -o FILE (%s)", chosen->name,
                           format_names(chosen->formats));
    if (options->json && is_standard_output(options->output))
        return USAGE_ERROR(error, "--json and -o cannot both use standard output");
    if (!options->format)
        options->format = zp_format_of(options->output);
    if (!options->format && !strchr(options->output, '.'))
        return USAGE_ERROR(error, "'%s' has no extension; add one, or give --format (%s)",
                           options->output, format_names(chosen->formats));
    return check_format(options->output, options->format, chosen->formats, error);
}

/* A picture of paths has no pixels, so it is drawn in the page's own units. Anything else has the
 * same pixels in every format. */
static bool is_paths_on_paper(const command_options *options)
{
    return options->size.physical && !typed_value(options, "dpi") &&
           options->command->id == FOR_RENDER && zp_format_is_vector(options->format);
}

void resolve_for_pixels(command_options *options, zp_view_desc *view)
{
    if (!is_paths_on_paper(options))
        return;
    const picture_size inches = options->size;
    const double dpi = fmin(print_dpi, ZP_MAX_IMAGE_SIDE / fmax(inches.width, inches.height));
    const double scale = dpi / options->dpi;
    options->dpi = dpi;
    options->view.font_size *= scale;
    view->width = (int)fmax(round(inches.width * dpi), 1);
    view->height = (int)fmax(round(inches.height * dpi), 1);
    zp_scale_line_widths(view, scale);
    view->font_size *= scale;
}

static bool resolve_size(command_options *options, zp_error *error)
{
    const bool vector = zp_format_is_vector(options->format);
    const double vector_dpi = options->format == ZP_FORMAT_SVG ? CSS_DPI : points_per_inch;
    picture_size size = options->size;
    if (size.width == 0)
        size = (picture_size){options->command->width, options->command->height, false};
    /* A first guess at a panel, which resolve_figure_width narrows. */
    const picture_size whole = options->figure.width;
    if (whole.width > 0)
        size = options->size =
            (picture_size){whole.width, whole.width * size.height / size.width, whole.physical};

    if (size.physical) {
        if (options->dpi == 0)
            options->dpi = is_paths_on_paper(options) ? vector_dpi : print_dpi;
        options->page_size = (zp_vec2){size.width * points_per_inch, size.height * points_per_inch};
        size.width = fmax(round(size.width * options->dpi), 1);
        size.height = fmax(round(size.height * options->dpi), 1);
        /* On paper, widths and font sizes are typed in points. */
        zp_view_desc *view = &options->view;
        const double scale = options->dpi / points_per_inch;
        view->line_width = view->line_width > 0 ? view->line_width : paper_line_width;
        zp_scale_line_widths(view, scale);
        view->font_size = scale * (view->font_size > 0 ? view->font_size : paper_font_size);
    } else if (vector) {
        if (options->dpi == 0)
            options->dpi = vector_dpi;
        const double scale = points_per_inch / options->dpi;
        options->page_size = (zp_vec2){size.width * scale, size.height * scale};
    }
    if (size.width > ZP_MAX_IMAGE_SIDE || size.height > ZP_MAX_IMAGE_SIDE)
        return USAGE_ERROR(error, "--%s: %.10gx%.10g pixels is past the limit of %d a side",
                           whole.width > 0 ? "width" : "size", size.width, size.height,
                           ZP_MAX_IMAGE_SIDE);
    options->view.width = (int)size.width;
    options->view.height = (int)size.height;
    return true;
}

/* The size must be known. */
static bool resolve_camera(command_options *options, zp_error *error)
{
    zp_view_desc *view = &options->view;
    if (options->from.count > 0 && (view->camera.has_eye || options->explain.worst_view))
        return USAGE_ERROR(error, "--from and --%s both place the camera; give only one",
                           view->camera.has_eye ? "eye" : "worst-view");
    view->camera.from = options->from.items[0];

    const double *at = options->zoom_at.coordinates;
    view->zoom.has_point = options->zoom_at.count == 3;
    if (view->zoom.has_point)
        view->zoom.point = (zp_vec3){at[0], at[1], at[2]};
    else if (options->zoom_at.count == 2)
        view->zoom.offset = (zp_vec2){(at[0] + 0.5 - view->width / 2.0) / view->height,
                                      (at[1] + 0.5 - view->height / 2.0) / view->height};
    return true;
}

bool resolve_options(command_options *options, zp_error *error)
{
    options->renderer.threads = options->view.threads;
    options->renderer.listener = terminal_listener();
    options->renderer.listener.opening = note_input;
    return check_choices(options, error) && resolve_screen_space(options, error) &&
           resolve_lesson(options, error) && resolve_format(options, error) &&
           resolve_size(options, error) && resolve_figure_width(options, error) &&
           resolve_camera(options, error) && resolve_turntable(options, error) &&
           check_sheet_options(options, error) && check_outputs(options, error);
}
