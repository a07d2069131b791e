#include "slides.h"

#include <cairo-pdf.h>
#include <string.h>
#include <sys/stat.h>

#include "outputs.h"
#include "present/lessons/publish.h"
#include "present/write/output.h"
#include "terminal.h"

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

static bool save_pages(const command_options *options, const zp_deck *deck, slide_range range,
                       const char *path, zp_error *error)
{
    const double units_per_point = options->dpi / 72;
    const zp_vec2 size = {options->page_size.x * units_per_point,
                          options->page_size.y * units_per_point};
    zp_document *document = open_document(options, path, options->format, size, error);
    if (!document)
        return false;
    cairo_t *cr = zp_document_context(document);
    for (size_t step = range.first; step < range.end; step++) {
        const zp_slide_content *slide = &deck->slides.items[step];
        if (!zp_draw_slide(slide, cr, error)) {
            zp_document_discard(document);
            return false;
        }
        if (options->format != ZP_FORMAT_PDF)
            continue;
        if (step == range.first || strcmp(slide->section, slide[-1].section) != 0)
            cairo_pdf_surface_add_outline(cairo_get_target(cr), CAIRO_PDF_OUTLINE_ROOT,
                                          slide->section,
                                          format_text("page=%zu", step - range.first + 1), 0);
        cairo_show_page(cr);
        show_slide_progress(range, step + 1);
    }
    return zp_document_commit(document, error);
}

static bool save_slide(const command_options *options, const zp_deck *deck, size_t step,
                       const char *path, zp_error *error)
{
    if (options->format == ZP_FORMAT_SVG)
        return save_pages(options, deck, (slide_range){step, step + 1}, path, error);
    zp_image *image = zp_slide_image(&deck->slides.items[step], error);
    const bool ok = image && save_image(options, image, path, options->format, error);
    zp_image_destroy(image);
    return ok;
}

static bool save_series(const command_options *options, const zp_deck *deck, slide_range range,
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
        if (!save_slide(options, deck, step, numbered ? path : options->output, error))
            return false;
        if (numbered && (step == range.first || step + 1 == range.end))
            append_text(written, "%s%s", step == range.first ? "" : " to ", path);
    }
    return true;
}

static bool save_player(const command_options *options, const zp_deck *deck, zp_error *error)
{
    zp_output *output = zp_output_open(options->output, error);
    if (output &&
        zp_write_player(deck, &options->renderer.listener, zp_output_stream(output), error))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}

bool save_deck(const command_options *options, const zp_deck *deck, zp_error *error)
{
    const size_t count = deck->slides.count, only = (size_t)options->steps.only_step;
    if (only > count)
        return USAGE_ERROR(error, "--step: there are only %zu steps", count);
    const slide_range range = only ? (slide_range){only - 1, only} : (slide_range){0, count};
    scratch_text written = EMPTY_TEXT;
    const bool ok = options->format == ZP_FORMAT_HTML ? save_player(options, deck, error)
                    : options->format == ZP_FORMAT_PDF
                        ? save_pages(options, deck, range, options->output, error)
                        : save_series(options, deck, range, &written, error);
    if (ok && !only)
        print_hint("%zu steps, in %s", count, *written.text ? written.text : options->output);
    return ok;
}

bool check_slide_options(const command_options *options, zp_error *error)
{
    const bool is_image = SLIDE_FORMATS >> options->format & 1;
    if (options->steps.only_step && !is_image && options->format != ZP_FORMAT_PDF)
        return USAGE_ERROR(error,
                           "--step picks one slide, so the format must be png, ppm, svg or pdf");
    /* Numbers cannot be worked into the name of a pipe or a device. */
    struct stat status;
    const bool is_stream = is_standard_output(options->output) ||
                           (stat(options->output, &status) == 0 && !S_ISREG(status.st_mode));
    if (!options->steps.only_step && is_image && is_stream)
        return USAGE_ERROR(
            error, "each step is a file of its own; name the files, or pick one with --step");
    return true;
}
