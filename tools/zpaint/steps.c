/* zpaint steps */
#include <cairo-pdf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "json.h"
#include "outputs.h"
#include "present/lessons/lesson.h"
#include "present/write/output.h"
#include "scenes.h"
#include "terminal.h"
#include "view_options.h"

/* The steps that get a slide: the one after --step, or all. */
typedef struct slide_range {
    size_t first, end;
} slide_range;

static void show_slide_progress(slide_range range, size_t step)
{
    show_progress("drawing the steps",
                  (double)(step - range.first) / (double)(range.end - range.first));
}

/* Without a %d in it, "slide.png" stands for "slide-01.png" and so on. */
static const char *slide_pattern(const command_options *options, size_t count)
{
    const char *path = options->output, *slash = strrchr(path, '/');
    const char *dot = strrchr(slash ? slash : path, '.'), *end = dot ? dot : strchr(path, '\0');
    if (is_numbered(path))
        return path;
    return format_text("%.*s-%%0%dd%s", (int)(end - path), path, count < 100 ? 2 : 3, end);
}

static bool save_images(const command_options *options, const zp_lesson *lesson, slide_range range,
                        scratch_text *written, zp_error *error)
{
    const char *pattern = slide_pattern(options, range.end);
    const bool numbered = !options->steps.only_step || is_numbered(options->output);
    for (size_t step = range.first; numbered && step < range.end; step++)
        if (!check_output(numbered_path(pattern, step + 1), error))
            return false;
    for (size_t step = range.first; step < range.end; step++) {
        show_slide_progress(range, step);
        const char *path = numbered_path(pattern, step + 1);
        zp_image *slide = zp_lesson_slide(lesson, step, error);
        const bool ok = slide && save_image(options, slide, numbered ? path : options->output,
                                            options->format, error);
        zp_image_destroy(slide);
        if (!ok)
            return false;
        if (numbered && (step == range.first || step + 1 == range.end))
            append_text(written, "%s%s", step == range.first ? "" : " to ", path);
    }
    return true;
}

static bool save_pdf(const command_options *options, const zp_lesson *lesson, slide_range range,
                     zp_error *error)
{
    const double units_per_point = options->dpi / 72;
    const zp_vec2 size = {options->page_size.x * units_per_point,
                          options->page_size.y * units_per_point};
    zp_document *document = open_document(options, options->output, ZP_FORMAT_PDF, size, error);
    if (!document)
        return false;
    cairo_t *cr = zp_document_context(document);
    for (size_t step = range.first; step < range.end; step++) {
        show_slide_progress(range, step);
        if (!zp_lesson_draw(lesson, step, cr, error)) {
            zp_document_discard(document);
            return false;
        }
        const char *part = zp_lesson_step(lesson, step).part;
        if (step == range.first || strcmp(part, zp_lesson_step(lesson, step - 1).part) != 0)
            cairo_pdf_surface_add_outline(cairo_get_target(cr), CAIRO_PDF_OUTLINE_ROOT, part,
                                          format_text("page=%zu", step - range.first + 1), 0);
        cairo_show_page(cr);
    }
    return zp_document_commit(document, error);
}

static bool save_player(const command_options *options, const zp_lesson *lesson, zp_error *error)
{
    zp_output *output = zp_output_open(options->output, error);
    if (output && zp_lesson_write_player(lesson, zp_output_stream(output), error))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}

static bool save_trace(const command_options *options, const zp_scene *scene,
                       const zp_lesson *lesson, zp_error *error)
{
    char *text = zp_lesson_trace(lesson, error);
    if (!text)
        return false;
    json_t *trace = json_loads(text, 0, NULL);
    free(text);
    trace = zp_json_set(trace, "scenes", scenes_json(options));
    /* --size is that of a slide, so the picture on it has a view of its own. */
    const zp_view_desc *view = zp_lesson_view(lesson);
    const char *pasted = format_text("%s -b %s", view_options_text(options, scene, view),
                                     chosen_backends(options).items[0]->name);
    json_t *own = zp_json_set(view_json(options, view), "options", zp_json_string(pasted));
    return save_json(zp_json_set(trace, "view", own), options->output, error);
}

static bool save_lesson(const command_options *options, const zp_scene *scene,
                        const zp_lesson *lesson, zp_error *error)
{
    const size_t count = zp_lesson_step_count(lesson), only = (size_t)options->steps.only_step;
    if (only > count)
        return USAGE_ERROR(error, "--step: this lesson has only %zu steps", count);
    const slide_range range = only ? (slide_range){only - 1, only} : (slide_range){0, count};
    scratch_text written = EMPTY_TEXT;
    const bool ok = options->format == ZP_FORMAT_JSON   ? save_trace(options, scene, lesson, error)
                    : options->format == ZP_FORMAT_HTML ? save_player(options, lesson, error)
                    : options->format == ZP_FORMAT_PDF
                        ? save_pdf(options, lesson, range, error)
                        : save_images(options, lesson, range, &written, error);
    if (ok && !only)
        print_hint("%zu steps, in %s", count, *written.text ? written.text : options->output);
    return ok;
}

static bool check_steps_options(const command_options *options, zp_error *error)
{
    const bool is_image = RASTER_FORMATS >> options->format & 1;
    if (options->steps.only_step && !is_image && options->format != ZP_FORMAT_PDF)
        return USAGE_ERROR(error, "--step picks one slide, so the format must be png, ppm or pdf");
    /* Numbers cannot be worked into the name of a pipe or a device. */
    struct stat status;
    const bool is_stream = is_standard_output(options->output) ||
                           (stat(options->output, &status) == 0 && !S_ISREG(status.st_mode));
    if (!options->steps.only_step && is_image && is_stream)
        return USAGE_ERROR(
            error, "each step is a file of its own; name the files, or pick one with --step");
    return true;
}

static bool run_steps(const command_options *options, zp_error *error)
{
    zp_scene *scene =
        check_steps_options(options, error) ? load_scenes(options, NULL, error) : NULL;
    if (!scene)
        return false;
    zp_lesson_desc desc = {.renderer = options->renderer,
                           .view = options->view,
                           .title = scenes_title(options),
                           .max_steps = options->steps.max_steps,
                           .second_eye = options->steps.second_camera.eye,
                           .has_second_eye = options->steps.second_camera.has_eye,
                           .scan_line = options->steps.scan_line};
    desc.renderer.backend = options->backends.items[0];
    zp_lesson *lesson = zp_lesson_create(scene, &desc, error);
    const bool ok = lesson && save_lesson(options, scene, lesson, error);
    zp_lesson_destroy(lesson);
    zp_scene_destroy(scene);
    return ok;
}

const command steps_command = {
    .name = "steps",
    .id = FOR_STEPS,
    .summary = "an algorithm, one step a page",
    .description = "Records an algorithm while it draws the scenes: the painter, unless -b names "
                   "bsp, zbuffer, cbuffer or sbuffer. Each step has a caption and its line of "
                   "pseudocode. A pdf is a set of slides, a png is numbered for each step, html is "
                   "a player that works offline, and json is a trace to use as an answer key. "
                   "--size is that of a slide, 1280x720 by default.",
    .examples = "zpaint steps demo:cycle -o painter.pdf\n"
                "zpaint steps demo:floor-plan -b bsp -o bsp.html\n"
                "zpaint steps demo:cross -b zbuffer -o slide-%02d.png\n"
                "zpaint steps demo:planes -b sbuffer --scan-line 180 -o key.json\n",
    .scenes = REQUIRED,
    .output = REQUIRED,
    .formats = RASTER_FORMATS | FORMAT(PDF) | FORMAT(HTML) | FORMAT(JSON),
    .width = ZP_SLIDE_WIDTH,
    .height = ZP_SLIDE_HEIGHT,
    .draws_text = true,
    .run = run_steps,
};
